"""SMS through the app: rulings, amendments and real dice, and every state of its sheet."""

import pytest

from campaigns.characters.actions import rulings
from campaigns.characters.actions.moves import answer, make_move
from campaigns.characters.play import tape
from campaigns.encounters.actions.running import quick_fight
from rules.dice import ListedDice
from rules.sms.cast import HEROES
from rules.sms.sheet import SmsSheet, Wound


@pytest.fixture
def cast(make_cast):
    return make_cast("sms")


@pytest.fixture
def aubin(cast):
    return cast.character("Aubin", HEROES["swordsman"].sheet(), owner=cast.owner)


@pytest.fixture
def goblin(cast):
    return cast.character("Goblin", SmsSheet(die="D4"))


def declare(member, character, **params):
    return make_move(member=member, move="declare", character_id=character.pk, params=params)


def open_question(cast):
    return cast.campaign.questions.open().get()


@pytest.mark.rule("sms.feasible")
def test_the_gm_amends_an_attack_that_has_resolved(cast, aubin, goblin, monkeypatch):
    quick_fight(member=cast.gm, character_ids=[aubin.pk, goblin.pk])
    entry = declare(cast.owner, aubin, target=goblin.number, category="grave")
    assert len(cast.sheet(goblin).wounds) == 1
    monkeypatch.setattr(tape, "SecureDice", lambda: ListedDice([11]))
    harder = {"die": "D12", "reason": "plate armour"}
    rulings.amend(member=cast.gm, seq=entry.seq, params=harder, with_later=False)
    cast.campaign.refresh_from_db()
    assert (cast.sheet(goblin).wounds, cast.campaign.fight["current"]) == ({}, goblin.number)
    assert "harder than it looks: plate armour · Aubin fails." in cast.log(cast.other)[-1]


@pytest.mark.rule("sms.feasible")
def test_refusing_an_attack_afterwards_gives_the_turn_back(cast, aubin, goblin):
    quick_fight(member=cast.gm, character_ids=[aubin.pk, goblin.pk])
    entry = declare(cast.owner, aubin, target=goblin.number, category="grave")
    refusal = {"verdict": "refused", "reason": "not with a spoon"}
    rulings.amend(member=cast.gm, seq=entry.seq, params=refusal, with_later=False)
    cast.campaign.refresh_from_db()
    assert (cast.sheet(goblin).wounds, cast.campaign.fight["current"]) == ({}, aubin.number)


@pytest.mark.rule("dice.typed")
def test_the_player_rolls_the_real_die_that_the_gm_picks(cast, aubin):
    cast.owner.user.real_dice = True
    cast.owner.user.save()
    declare(cast.owner, aubin, set="2")
    answer(member=cast.gm, question_id=open_question(cast).pk, params={"choice": "D10"})
    answer(member=cast.owner, question_id=open_question(cast).pk, params={"die": "7"})
    assert cast.log(cast.other)[-1] == "What Aubin is after: Keep watch · Aubin fails."


@pytest.mark.rule("sms.hidden-die")
def test_no_page_of_a_player_names_a_hidden_die(cast, aubin, goblin):
    quick_fight(member=cast.gm, character_ids=[aubin.pk, goblin.pk])
    declare(cast.owner, aubin, target=goblin.number, category="grave")
    declare(cast.gm, goblin, target=aubin.number, category="light")
    for path in ("", f"characters/{aubin.pk}/do/declare/?attack=1"):
        seen, full = (cast.client(who).get(cast.url(path)).text for who in (cast.owner, cast.gm))
        assert [die for die in (">D4", " D4", ">D8", " D8", ">D10") if die in seen] == []
        assert "D4" in full


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("path", ["", "?edit", "print/"])
@pytest.mark.parametrize("kind", ["hero", "draft", "npc"])
def test_every_state_of_the_sheet_draws_users_words_as_text(cast, kind, path, language):
    sheet = HEROES["swordsman"].sheet()
    sheet.creating, sheet.modules["1"].name = kind == "draft", "<i>Guard"
    sheet.background = "A <i>guard."
    sheet.wounds = {
        state: Wound(description="<i>cut", state=state) for state in ("bleeding", "healed")
    }
    character = cast.character("Aubin", sheet, owner=None if kind == "npc" else cast.owner)
    url = character.get_absolute_url() + path
    page = cast.client(cast.gm).get(url, headers={"Accept-Language": language}).text
    assert "&lt;i&gt;guard" in page
    assert [words for words in ("<i>Guard", "<i>guard", "<i>cut") if words in page] == []
