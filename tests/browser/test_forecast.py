import threading

from playwright.sync_api import expect

from campaigns.encounters.forecast import runner
from tests.encounters.skirmishes import prepare_skirmish
from tests.servers import wait_until

PATIENCE = 60_000  # the workers only get what time the other tests leave


def test_a_gm_forecasts_compares_and_stops(make_cast, open_page, monkeypatch):
    cast = make_cast("sms")
    monkeypatch.setattr(runner, "FIGHTS", 30)
    page = open_page(cast.gm.user, f"{prepare_skirmish(cast).get_absolute_url()}forecast/")
    page.get_by_role("button", name="Run the forecast").click()
    expect(page.locator("#forecast-status")).to_contain_text("The party wins", timeout=PATIENCE)
    expect(page.get_by_text("30 fights played")).to_be_visible()

    monkeypatch.setattr(runner, "FIGHTS", 10**9)
    page.get_by_label("Another number of foes").fill("7")
    page.get_by_role("button", name="Compare").click()
    wins = page.locator(".forecast-outcomes .measure").first.locator(".measure-row")
    expect(wins).to_have_count(2, timeout=PATIENCE)
    expect(page.get_by_role("progressbar", name="7 foes")).to_be_visible()
    page.get_by_role("button", name="Stop the forecast").click()
    expect(page.get_by_text("Stopped early")).to_be_visible()
    wait_until(lambda: not any(thread.name == "forecast" for thread in threading.enumerate()))
