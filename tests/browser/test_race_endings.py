"""A race's page tells the present, and a second tap does no harm."""

from playwright.sync_api import expect

from tests.browser.driver import PHONE
from tests.browser.test_races import host_race
from tests.races.helpers import skip_countdown
from tests.support.callers import Caller

HOLD_THE_CLOCK = "Date.now = ((now) => () => now)(Date.now())"


def centre_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_second_tap_presses_nothing_that_has_come_under_the_finger(visit):
    visitor = visit(PHONE)
    page, race = visitor.page, host_race(visitor)
    expect(page.locator("#ready")).to_be_visible()
    page.evaluate(HOLD_THE_CLOCK)
    page.evaluate("pressed = []; addEventListener('click', (e) => pressed.push(e.target.id))")
    spot = centre_of(page.locator("#ready"))
    visitor.tap(*spot)
    expect(page.locator("#ready")).to_be_hidden()
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).id", spot) == "leave"
    visitor.tap(*spot)
    rules = centre_of(page.get_by_role("button", name="Rules"))
    visitor.tap(*rules)
    expect(page.locator("#help")).to_be_visible()
    assert page.evaluate("pressed") == ["ready", ""]
    assert len(visitor.api("GET", f"/races/{race['id']}")["racers"]) == 1
    page.keyboard.press("Escape")
    visitor.tap(*spot)
    page.wait_for_url("**/race?game=saratoga")


def test_a_claim_a_rematch_behind_a_closed_result_and_a_stop(visit, site):
    visitor, rival = visit(PHONE), Caller(site.url)
    page, race = visitor.page, host_race(visitor, rival)
    banner = page.locator("#banner")
    visitor.click("I'm ready")
    skip_countdown(site, rival, race)
    line = site.call("winning_line_of", visitor.await_cards().attempt_id)
    first_home = next(count for count, move in enumerate(line, 1) if move.endswith("-F"))
    moves = {"version": visitor.settled()["version"], "moves": line[:first_home]}
    site.call("tests.races.scenes.lengthen_absence", race["id"], rival.id, 60)
    visitor.api("POST", f"/attempts/{visitor.attempt_id}/moves", moves)
    page.reload()
    expect(banner).to_contain_text("Your rival has been away for a minute")
    expect(page.locator("#confirm-resign")).to_contain_text("This claims the race")
    visitor.click("Claim the race")
    expect(page.locator("#places li")).to_contain_text(["Claimed", "Away"])

    visitor.click("Close")
    rematch = rival.race(race, "rematch")
    expect(banner).to_contain_text("A rematch is on offer.")
    visitor.click("Join rematch")
    page.wait_for_url(rematch["url"])
    skip_countdown(site, rival, rematch)
    visitor.await_cards().play(["draw", "draw"])
    assert visitor.settled()["line"] == ["draw", "draw"]
    rival.race(rematch, "leave")
    visitor.click("Stop here")
    expect(page.locator("#result-title")).to_have_text("You won the race!")
    expect(page.locator("#rivals .detail")).to_have_text(["resigned", "stopped"])


def test_a_match_that_was_left_is_not_ones_own_and_one_in_play_is_named(visit, site):
    visitor, rival = visit(PHONE), Caller(site.url, bot=False)
    page = visitor.page
    page.goto("/race?game=thumb-and-pouch")
    visitor.api("POST", "/guests")
    race = rival.quick("thumb-and-pouch")
    try:
        visitor.api("POST", "/races/quick", {"game": "thumb-and-pouch"})
        visitor.api("POST", f"/races/{race['id']}/leave")
        page.goto(race["url"])
        expect(page.locator("#lobby-title")).to_have_text("You are not in this match")
        expect(page.locator(":is(#seats, #searching, #leave):visible")).to_have_count(0)
    finally:
        rival.race(race, "leave")

    visitor.api("POST", "/races", {"game": "thumb-and-pouch", "opponent": "house-easy"})
    visitor.click("Search again")
    expect(page.locator("#engaged")).to_contain_text("race of Thumb and Pouch", use_inner_text=True)
    visitor.click("Leave it and go on")
    expect(page.locator("#searching")).to_be_visible()
    visitor.click("Leave")
    page.wait_for_url("**/race?game=*")
