import re
import time

import pytest
from playwright.sync_api import expect

from common.ids import new_id
from tests.browser.axe import assert_usable
from tests.browser.driver import PHONE, SMALLEST_PHONE, come_back_to
from tests.support.callers import Caller

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def copied_by(visitor, button):
    visitor.click(button)
    expect(visitor.page.get_by_role("button", name="Copied")).to_be_visible()
    return visitor.page.evaluate("navigator.clipboard.readText()")


def play(visitor, number, deals=2):
    visitor.click(f"Play deal {number} of {deals}", "link")
    expect(visitor.page.locator("#deal-number")).to_have_text(f"Deal {number} of {deals}")
    return visitor.await_cards()


def resign(visitor):
    visitor.click("Menu")
    visitor.click("Resign")
    visitor.click("Resign")


@pytest.fixture
def organiser(site):
    return Caller(site.url, bot=False)


@pytest.fixture
def cup(site, organiser):
    made = organiser.new_tournament()
    site.call("deal_secret", made["id"])
    return made


def seated(visitor, cup):
    visitor.page.goto(f"/tournaments/{cup['id']}")
    visitor.click("Enter and play")
    return visitor.await_cards()


def test_one_form_and_one_link_make_a_tournament_that_is_played_to_its_podium(visit, site):
    host, friend = visit(PHONE, **CLIPBOARD), visit(SMALLEST_PHONE, color_scheme="dark")
    name, friends_name = f"Ada {new_id()}", f"<b>{new_id()}"
    host.submit("/clubs", "Create the club", name="Another")
    host.page.goto("/tournaments/new?game=bakers-dozen")
    host.page.get_by_label("Who can enter").select_option("A new club")
    host.page.get_by_label("Your club's name").fill("The family")
    host.page.get_by_label("I approve").uncheck()
    host.page.get_by_label("Your name").fill(name)
    host.double_click("Create the tournament")
    expect(host.page.locator("#own-state")).to_contain_text(f"You are in, {name}.")
    (club,) = (each for each in host.api("GET", "/clubs")["results"] if each["name"] != "Another")
    (made,) = host.api("GET", f"/tournaments?club={club['id']}")["results"]
    site.call("deal_secret", made["id"])

    friend.submit(copied_by(host, "Invite friends"), "Join", name=friends_name)
    expect(friend.page.locator("#enter")).to_be_visible()
    friend.click("Enter")
    expect(host.page.locator("#names")).to_contain_text(friends_name)
    assert_usable(friend.page)
    screen = host.another_tab().page
    screen.set_viewport_size({"width": 1280, "height": 720})
    screen.goto(f"{made['url']}/screen")
    site.call("bring_forward", made["id"], "starts_at")

    for visitor in (host, friend):
        play(visitor, 1, 3)
    assert host.board() == friend.board()
    friend.win("bakers-dozen")
    expect(host.page.locator("#strip")).to_contain_text("2nd of 2")
    expect(screen.locator("#standings li").first).to_contain_text(friends_name)
    assert screen.locator("body").bounding_box() == screen.locator("html").bounding_box()
    resign(host)
    play(host, 2, 3)

    site.call("bring_forward", made["id"], "ends_at")
    expect(host.page.locator("#result-title")).to_have_text("Time is up")
    host.click("See the results", "link")
    for page in (host.page, screen):
        expect(page.locator(".podium .place-1")).to_contain_text(friends_name)
    assert_usable(host.page)
    assert f"I came 2nd of 2: 🟥🟥⬜\n{made['url']}" in copied_by(host, "Share the result")


def test_a_taken_name_is_offered_with_a_number(visit, cup, organiser):
    guest, taken = visit(PHONE), organiser.ok("PATCH", "/me", {"name": new_id()})["name"]
    guest.page.goto(cup["url"])
    guest.page.get_by_label("Your name").fill(taken)
    guest.click("Enter and play")
    expect(guest.page.get_by_role("alert")).to_contain_text(f"Will “{taken} 2” do?")
    guest.click("Enter and play")
    assert guest.await_cards().api("GET", "/me")["name"] == f"{taken} 2"


@pytest.mark.slow
def test_a_lost_reply_a_reload_a_second_tab_and_a_cut_cost_no_deal_and_no_move(visit, relay, cup):
    visitor = visit(url=relay.url)
    relay.lose_reply_to(b"/next ")
    seated(visitor, cup).move("draw")
    first = visitor.settled()["id"]
    visitor.page.reload()
    assert visitor.await_cards().attempt_id == first
    relay.cut()
    visitor.move("draw")
    relay.mend()
    assert (visitor.settled()["moves"], relay.lost) == (2, 1)

    other = visitor.another_tab().open(f"/attempts/{first}")
    resign(visitor)
    come_back_to(other.page)
    for tab in (visitor, other):
        play(tab, 2)
    assert visitor.attempt_id == other.attempt_id != first
    assert len(visitor.attempts()) == 2


@pytest.mark.slow
def test_looking_at_the_table_again_starts_no_clock(visit, cup):
    visitor = seated(visit(), cup)
    resign(visitor)
    expect(visitor.page.locator("#result-title")).to_have_text("Deal 1 resigned")
    visitor.page.reload()
    expect(visitor.page.get_by_role("button", name="Start the clock")).to_be_visible()
    visitor.page.go_back()
    expect(visitor.page.locator("#play")).to_have_text("Play deal 2 of 2")
    assert len(visitor.attempts()) == 1


@pytest.mark.slow
def test_an_organiser_edits_removes_and_cancels_while_others_look_on(visit):
    host, rude, other = (
        visit(timezone_id="UTC"),
        visit(PHONE),
        visit(timezone_id="Asia/Tokyo", locale="en-GB"),
    )
    other.page.clock.install(time=time.time() + 5 * 3600)
    host.submit("/tournaments/new", "Create the tournament", starts_at="2001-01-01T10:00")
    expect(host.page.get_by_role("alert")).to_have_text("That start is in the past.")
    tomorrow = time.strftime("%Y-%m-%dT10:00", time.gmtime(time.time() + 86_400))
    host.page.get_by_label("Start", exact=True).fill(tomorrow)
    host.click("Create the tournament")
    expect(host.page.locator("#own-state")).to_contain_text("You are in")
    for visitor in (rude, other):
        visitor.page.goto(host.page.url)
        visitor.click("Enter")
        expect(visitor.page.locator("#own-state")).to_contain_text("You are in")
    expect(other.page.locator("#starts")).to_contain_text("19:00")

    host.click("Edit", "link")
    host.page.get_by_label("Now").check()
    host.page.get_by_label("Deals").fill("2")
    host.click("Save")
    expect(other.page.locator("#time-left")).to_have_text(re.compile(r"^19:\d\d$"))
    for visitor in (rude, other):
        play(visitor, 1)
    host.click("Entrants", "link")
    host.click(f"Remove {rude.api('GET', '/me')['name']}")
    host.page.locator("#remove-now").click()
    expect(rude.page.locator("#result-title")).to_have_text("You were removed")
    expect(host.page.get_by_role("heading", name="Removed")).to_be_visible()
    host.click("Back to the tournament", "link")
    host.click("Cancel…")
    host.click("Cancel it")
    expect(other.page.locator("#result-title")).to_have_text("Cancelled")
    expect(host.page.locator(".verdict")).to_have_text("This tournament was cancelled.")
