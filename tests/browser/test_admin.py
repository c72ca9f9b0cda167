import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_an_admin_edit_reaches_a_player_s_screen(open_page, cast):
    irene = cast.character("Irène", owner=cast.owner)
    cast.character("Ghoul", hidden=True)
    player = open_page(cast.owner.user, cast.url(), phone=True)
    gm = open_page(cast.gm.user, cast.url())

    gm.locator("#nav summary").click()
    gm.locator("#nav").get_by_role("link", name="GM admin").click()
    gm.locator(".admin-shelves").get_by_role("link", name="Characters").click()
    gm.get_by_label("Select the whole page").check()
    gm.get_by_role("button", name="Reveal").click()
    expect(player.locator("#log")).to_contain_text("Ghoul appears.")

    gm.get_by_role("link", name="Irène").click()
    gm.locator("[name=sheet-name]").fill("Irène Morel")
    gm.get_by_role("button", name="Save and stay").click()
    expect(player.locator(".party").first).to_contain_text("Irène Morel")

    gm.get_by_role("link", name="History").click()
    gm.get_by_label("Undo, amend or reveal").click()
    gm.locator("#dialog").get_by_role("button", name="Undo").click()
    expect(gm.locator("#history")).to_contain_text("Undone")
    expect(player.locator(".party").first).not_to_contain_text("Morel")
    irene.refresh_from_db()
    assert irene.name == "Irène"
