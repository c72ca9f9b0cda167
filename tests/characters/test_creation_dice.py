import pytest

from campaigns.characters.actions.creation import create_character
from campaigns.characters.models import Kind, Question


@pytest.mark.parametrize(
    ("game", "start"), [("cthulhu", "create_instant"), ("trauma", "create_instant")]
)
def test_one_click_asks_for_no_real_dice(make_cast, game, start):
    cast = make_cast(game)
    cast.owner.user.real_dice = True
    cast.owner.user.save()
    create_character(member=cast.owner, name="Anne", kind=Kind.PC, start=start)
    assert not Question.objects.exists()


def test_a_guided_trauma_character_left_without_a_name_is_given_one(make_cast):
    cast = make_cast("trauma")
    made = create_character(member=cast.owner, name="", kind=Kind.PC, start="create_guided")
    assert len(made.name.split()) == 2
