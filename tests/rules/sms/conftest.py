import pytest

from tests.rules.sms.people import Table


@pytest.fixture
def table():
    return Table()
