"""What the GM does at the table, as a player's browser sees it."""

import pytest
from playwright.sync_api import expect

from campaigns.characters.models import Character, Kind
from campaigns.characters.play import tape
from campaigns.journal.actions.handouts import create_handout
from rules.dice import ListedDice
from tests.browser.test_keyboard import tab_to
from tests.rules.cthulhu.play.table import CLUB, sheet_of

GHOUL = """Ghoul
STR 80 CON 65 SIZ 65 DEX 65 INT 65 POW 65 HP 13
Fighting 40% (20/8), damage 1D6
Skills: Climb 85%, Listen 70%"""


@pytest.fixture
def cast(make_cast, transactional_db):
    return make_cast("cthulhu")


def load_dice(monkeypatch, *values):
    dice = ListedDice(values)
    monkeypatch.setattr(tape, "SecureDice", lambda: dice)


def press(page, name, within="body", role="button"):
    page.locator(within).get_by_role(role, name=name).click()


def key_in(page, name, within):
    tab_to(page, page.locator(within).get_by_role("button", name=name))
    page.keyboard.press("Enter")


def test_a_phone_follows_what_the_gm_adjusts_undoes_and_asks(cast, open_page, monkeypatch):
    irene = cast.character("Irène", sheet_of(listen=55, spot_hidden=60), owner=cast.owner)
    full = cast.sheet(irene).hit_points
    gm = open_page(cast.gm.user, cast.url())
    phone = open_page(cast.owner.user, cast.url(), phone=True)
    health = phone.locator("#sheet .gauge").first
    before = health.inner_text()

    gm.get_by_label("Adjust HP of Irène").fill("-3")
    gm.keyboard.press("Enter")
    expect(health).not_to_have_text(before, use_inner_text=True)
    press(gm, "Undo the last action")
    expect(health).to_have_text(before, use_inner_text=True)
    assert cast.sheet(irene).hit_points == full

    load_dice(monkeypatch, 12, 27)
    press(gm, "Ask for a test", role="link")
    press(gm, "Ask for a test", "dialog[open]")
    expect(gm.locator("#dock")).to_contain_text("Waiting for Odile")
    press(phone, "Roll", "#dock")
    expect(gm.locator("#log .card").first).to_contain_text("Extreme success")
    expect(gm.locator("#dock")).not_to_contain_text("Waiting for")

    phone.locator("#sheet button[formaction*='skill=listen']").tap()
    expect(phone.locator("#latest").get_by_text("Hard success")).to_be_in_viewport()
    expect(gm.locator("#log .card").first).to_contain_text("Hard success")


def test_a_session_and_its_handout_are_run_from_the_table(cast, open_page):
    create_handout(member=cast.gm, title="The letter", body="Come at midnight.")
    gm = open_page(cast.gm.user, cast.url())
    with gm.expect_navigation():
        press(gm, "Start the session", "#evening")
    press(gm, "Show “The letter”", "#evening", role="link")
    press(gm, "To everyone")
    expect(gm.locator("#evening")).not_to_contain_text("The letter")
    press(gm, "End the session", "#evening")
    gm.locator("#confirm [value=yes]").click()
    expect(gm.get_by_role("heading", level=1)).to_have_text("Session 1")
    expect(gm.locator("main")).to_contain_text("The letter")


def test_a_fight_is_started_defended_and_ended_by_keyboard(cast, open_page, monkeypatch):
    cast.character("Irène", sheet_of(dodge=40, dex=40), owner=cast.owner)
    cast.character("Thug", sheet_of(CLUB, fighting_brawl=47, dex=70))
    gm, player = (open_page(seat.user, cast.url()) for seat in (cast.gm, cast.owner))

    gm.keyboard.press("f")
    tab_to(gm, gm.locator("dialog[open]").get_by_label("Thug"))
    gm.keyboard.press("Space")
    key_in(gm, "Start the fight", "dialog[open]")
    expect(gm.locator("#fight h2")).to_have_text("Thug’s turn")

    load_dice(monkeypatch, 40, 20)
    gm.keyboard.press("a")
    expect(player.locator("#dock")).to_contain_text("Dodge")
    player.keyboard.press("q")
    key_in(player, "Dodge", "#dock")
    expect(gm.locator("#log")).to_contain_text("Irène dodges")
    player.locator(".sheet-notes").scroll_into_view_if_needed()
    gm.keyboard.press("n")
    expect(player.locator("#own-turn")).to_be_visible()
    expect(player.locator(".fight-moves .primary")).to_be_in_viewport()

    tab_to(gm, gm.locator("#fight summary"))
    gm.keyboard.press("Enter")
    key_in(gm, "End the encounter", "#fight")
    expect(player.locator("#log")).to_contain_text("The fight ends after 1 round")


def test_a_pasted_foe_is_previewed_then_kept_in_the_bestiary(cast, open_page):
    gm = open_page(cast.gm.user, cast.url("characters/import/"))
    gm.get_by_label("Pasted text").fill(GHOUL)
    press(gm, "See the result")
    expect(gm.locator("#sheet")).to_contain_text("13/13")
    assert not Character.objects.exists()

    gm.get_by_label("Name", exact=True).fill("Crypt ghoul")
    gm.get_by_label("Kind").select_option("bestiary")
    with gm.expect_navigation():
        press(gm, "Import")
    ghoul = Character.objects.get()
    assert (ghoul.name, ghoul.kind) == ("Crypt ghoul", Kind.BESTIARY)
    assert cast.sheet(ghoul).characteristics["str"] == 80
