from playwright.sync_api import expect

from campaigns.accounts.models import User
from campaigns.demo import create_campaign_from
from rules import registry
from rules.dice import ListedDice


def tab_to(page, target):
    for _ in range(60):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def test_a_fight_is_played_by_keyboard_alone(open_page, monkeypatch):
    users = User.objects.create_user("Gaby"), User.objects.create_user("Odile")
    seat = create_campaign_from(registry.system("cthulhu").demo(), "cthulhu", *users)
    a_miss = ListedDice([90, 0])
    monkeypatch.setattr("campaigns.characters.play.tape.SecureDice", lambda: a_miss)
    gm, player = (open_page(user, seat.campaign.get_absolute_url()) for user in users)
    first_turn = gm.locator("#fight h2").inner_text()

    opener = player.locator(".fight-moves a[data-dialog]").first
    tab_to(player, opener)
    player.keyboard.press("Enter")
    tab_to(player, player.locator("#dialog .button.primary"))
    player.keyboard.press("Enter")
    expect(gm.locator("#log .card").first.locator(".roll-total")).to_contain_text("90")
    expect(player.locator("#announcer")).to_contain_text("Failure")
    expect(opener).to_be_focused()

    player.keyboard.press("n")
    expect(gm.locator("#fight h2")).not_to_have_text(first_turn)
    gm.keyboard.press("b")
    expect(player.locator("#announcer")).to_contain_text("Your turn")
    expect(gm.locator("#fight h2")).to_have_text(first_turn)
