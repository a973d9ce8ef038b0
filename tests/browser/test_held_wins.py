"""From a held win, through its appeal, to being counted. These wins are pasted, so they are held."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_usable
from tests.browser.driver import PHONE, come_back_to
from tests.support.callers import Caller
from tests.support.site import Site


@pytest.fixture(scope="module")
def fair_site():
    with Site(FACEUP_FAIR_PLAY="on") as running:
        yield running
        running.assert_no_errors()


def test_a_daily_win_is_held_appealed_and_counted(visit, fair_site):
    player, host = visit(PHONE, fair_site.url), visit(url=fair_site.url, color_scheme="dark")
    sheet = player.page.locator("#result")
    player.open("/daily/saratoga").win("saratoga")
    expect(sheet).to_contain_text("An automatic check has held it, so it is not ranked for now")
    expect(sheet.locator(".aside")).to_have_text(["", ""])
    expect(sheet.locator("#share")).to_be_hidden()
    assert_usable(player.page)
    player.page.reload()
    player.click("Ask for a look")
    expect(sheet).to_contain_text("You have asked for a look")

    host.page.goto("/")
    fair_site.call("make_staff", host.api("POST", "/guests")["id"])
    host.page.reload()
    host.click("1 appeal", "link")
    assert_usable(host.page)
    host.click(player.api("GET", "/me")["name"], "link")
    expect(host.page.locator(".findings .strong").first).to_be_visible()
    assert_usable(host.page)
    host.click("Count it")
    expect(host.page.locator(".flash")).to_have_text("The win counts.")

    come_back_to(player.page)
    expect(sheet).to_contain_text("The site's host has looked at this win, and it counts.")
    expect(sheet.locator("#result-leaderboard")).to_be_visible()
    expect(sheet.locator("#share")).to_be_visible()


def test_a_tournaments_sheet_and_a_races_tell_of_a_hold(visit, fair_site):
    player, other = visit(PHONE, fair_site.url), Caller(fair_site.url, bot=False)
    sheet = player.page.locator("#result")
    player.page.goto("/")
    player.api("POST", "/guests")
    cup = other.new_tournament()
    fair_site.call("deal_known", cup["id"])
    for action in ("join", "next"):
        player.api("POST", f"/tournaments/{cup['id']}/{action}")
    player.open(f"/tournaments/{cup['id']}/play").win("saratoga")
    expect(sheet).to_contain_text("it is not in the standings for now")
    expect(sheet).not_to_contain_text("You are")
    marks = sheet.locator(".mine .marks")
    expect(marks).to_have_attribute("aria-label", "Deal 1 has no win that counts, Deal 2 not begun")
    player.click("Ask for a look")
    expect(sheet).to_contain_text("You have asked for a look")
    assert other.get(f"/fair-play/{cup['id']}/wins")["results"][0]["state"] == "appealed"

    other.quick()
    race = player.api("POST", "/races/quick", {"game": "saratoga"})
    player.open(f"/race/{race['id']}").win("saratoga")
    expect(player.page.locator("#banner")).to_contain_text("the race is not rated for now")
    other.race(race, "leave")
    expect(sheet.locator("h2")).to_have_text("The race is over")
    player.click("Ask for a look")
    expect(sheet).to_contain_text("You have asked for a look")
    assert_usable(player.page)
