"""A race or tournament game comes back on a reload with no connection, even once it is over."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_offline import await_kept_page
from tests.browser.test_tournaments import resign, seated
from tests.races.helpers import skip_countdown
from tests.support.callers import Caller

pytestmark = pytest.mark.slow


def test_a_finished_race_is_restored_and_its_result_follows(visit, site, relay):
    visitor, rival = visit(url=relay.url, service_workers="allow"), Caller(site.url)
    page, race = visitor.page, rival.ok("POST", "/races", {"game": "saratoga"})
    rival.race(race, "ready")
    page.goto(f"/race/{race['id']}")
    visitor.click("Take a seat")
    visitor.click("I'm ready")
    skip_countdown(site, rival, race)
    visitor.await_cards().move("draw")
    await_kept_page(page)
    resign(visitor)
    expect(page.locator("#banner")).to_contain_text("You resigned")
    rival.race(race, "leave")
    expect(page.locator("#result-title")).to_have_text("You came 2nd")

    relay.cut()
    page.reload()
    expect(page.locator("#banner")).to_contain_text("The result follows once you are connected.")
    expect(page.locator("#moves")).to_have_text("1")
    relay.mend()
    expect(page.locator("#result-title")).to_have_text("You came 2nd")


def test_a_tournaments_last_deal_is_restored_with_its_result(visit, site, relay):
    cup = Caller(site.url, bot=False).new_tournament(deals=1)
    site.call("deal_secret", cup["id"])
    visitor = seated(visit(url=relay.url, service_workers="allow"), cup)
    page = visitor.page
    visitor.move("draw")
    await_kept_page(page)
    resign(visitor)
    expect(page.locator("#result-title")).to_have_text("Deal 1 resigned")

    relay.cut()
    page.reload()
    expect(page.locator("#result-title")).to_have_text("Deal 1 resigned")
    expect(page.locator("#result-note")).to_contain_text("That was your last deal.")
    expect(page.locator("#moves")).to_have_text("1")


def test_a_page_kept_from_an_earlier_deal_restores_the_one_in_play(visit, site, relay):
    cup = Caller(site.url, bot=False).new_tournament(deals=2)
    site.call("deal_secret", cup["id"])
    visitor = seated(visit(url=relay.url, service_workers="allow"), cup)
    page = visitor.page
    await_kept_page(page)
    page.add_init_script("Cache.prototype.put = async () => {}")
    resign(visitor)
    with page.expect_navigation():
        visitor.click("Play deal 2 of 2", "link")
    visitor.await_cards().move("draw")

    relay.cut()
    page.reload()
    expect(page.locator("#moves")).to_have_text("1")
    expect(page.locator("#deal-number")).to_have_text("Deal 2 of 2")
