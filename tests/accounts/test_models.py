import pytest
from django.db import IntegrityError

from campaigns.accounts.models import User

pytestmark = pytest.mark.django_db


def test_name_falls_back_on_the_username():
    assert User(username="zoe").name == "zoe"
    assert User(username="zoe", display_name="Zoé").name == "Zoé"


def test_usernames_that_differ_by_case_or_accent_are_one():
    User.objects.create_user("Éloïse")
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username="eloise")])
