import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.driver import DESKTOP, DEVICES, PHONE
from tests.races.helpers import skip_countdown
from tests.support.callers import Caller
from tests.support.deals import best_line

AWKWARD_NAMES = [
    "W" * 31 + "M",
    "اسم طويل جدا يكتب من اليمين",
    "שם מימין לשמאל",
    "<b>AS</b>",
    "名前",
]
OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
  const { left, right, top, bottom, width } = element.getBoundingClientRect();
  const frame = element.closest(".sheet, .rivals").getBoundingClientRect();
  return width && (left < frame.left || right > frame.right || top < frame.top || bottom > frame.bottom);
}).map((element) => element.textContent)"""


def host_race(visitor, *rivals, game="saratoga", **terms):
    """The visitor is in the lobby, and the rivals are seated and ready."""
    visitor.page.goto("/race")
    visitor.api("POST", "/guests")
    race = visitor.api("POST", "/races", {"game": game, "seats": max(2, len(rivals) + 1), **terms})
    for action in ("join", "ready"):
        for rival in rivals:
            rival.race(race, action)
    visitor.page.goto(race["url"])
    return race


def start_race(site, visitor, *rivals, **terms):
    race = host_race(visitor, *rivals, **terms)
    visitor.click("I'm ready")
    skip_countdown(site, rivals[0], race)
    visitor.await_cards()
    return race


def assert_in_sight(visitor, selector):
    """At every size, with no scrolling."""
    for name, device in DEVICES.items():
        visitor.page.set_viewport_size(device["viewport"])
        assert visitor.page.evaluate(OUT_OF_SIGHT, selector) == [], name


@pytest.mark.slow
def test_two_guests_race_to_the_end_with_a_reload_a_spectator_and_a_rematch(visit, site):
    host, guest, spectator = visit(DESKTOP), visit(PHONE), visit(PHONE)
    host.page.goto("/race")
    findings = serious_findings(host.page)
    host.click("Create a race")
    expect(host.page.locator("#code")).to_have_text(re.compile(r"\w{6}"))
    guest.submit("/race", "Open the race", code=host.page.locator("#code").text_content().lower())
    guest.click("Take a seat")
    expect(host.page.locator("#seats li")).to_have_count(2)
    findings += serious_findings(host.page)
    guest.click("I'm ready")
    host.click("Start the race")
    spectator.page.goto(host.page.url)
    assert host.await_cards().board() == guest.await_cards().board()

    line = site.call("winning_line_of", host.attempt_id)
    guest.play(line[:8])
    expect(host.page.locator("#rivals li").nth(1)).to_contain_text("8 moves")
    expect(spectator.page.locator("#seats li").nth(1)).to_contain_text("8 moves")
    expect(spectator.page.locator("[data-card]")).to_have_count(0)
    findings += serious_findings(guest.page)
    middle = {"version": guest.settled()["version"], "moves": line[8:-8]}
    before = guest.api("POST", f"/attempts/{guest.attempt_id}/moves", middle)
    guest.page.evaluate("localStorage.clear()")
    guest.page.reload()
    assert guest.await_cards().settled()["board"] == before["board"]

    guest.play(line[-8:])
    expect(host.page.locator("#rivals li").nth(1)).to_contain_text("1st")
    expect(host.page.locator("#announcer")).to_contain_text("Your rival finished in")
    expect(host.page.locator("#banner")).to_contain_text("You are 2nd, whether you stop or play on")
    expect(guest.page.locator("#banner")).to_contain_text("You finished 1st!")
    host.api("POST", f"/attempts/{host.attempt_id}/moves", {"version": 0, "moves": line})
    for visitor, title in (
        (guest, "You won the race!"),
        (host, "You came 2nd"),
        (spectator, "The race is over"),
    ):
        expect(visitor.page.locator("#result-title")).to_have_text(title)
        expect(visitor.page.locator("#race-chart path.racer")).to_have_count(2)
    expect(guest.page.locator("#score")).to_have_text("You lead 1–0")
    expect(host.page.locator("#score")).to_have_text("You trail 0–1")
    findings += serious_findings(guest.page)

    expect(spectator.page.locator("#lobby")).to_be_hidden()
    spectator.click("Close")
    spectator.click("Result")
    spectator.click("Replays", "link")
    expect(spectator.page.locator(".screen [data-card]")).to_have_count(104)
    spectator.page.locator("#scrubber").press("End")
    expect(spectator.page.locator('.screen [data-pile="S"] [data-card]')).to_have_count(26)
    findings += serious_findings(spectator.page)

    first = host.attempt_id
    guest.click("Rematch")
    guest.page.wait_for_url(lambda url: url != host.page.url)
    spectator.page.goto(guest.page.url)
    expect(spectator.page.locator("#lobby-note")).to_contain_text("for those who raced")
    expect(spectator.page.locator("#join")).to_be_hidden()
    host.click("Join rematch")
    expect(host.page.locator("#seats")).to_contain_text("1 win")
    assert host.await_cards().attempt_id != first
    assert findings == []


def test_a_host_removes_someone_lets_them_back_in_and_hands_over_by_leaving(visit, site):
    host, guest, early = visit(), visit(PHONE), Caller(site.url, name="<i>KD</i>")
    race = host_race(host, seats=4, hosted=True)
    expect(host.page.locator("#start-race")).to_be_disabled()
    guest.page.goto(race["url"])
    guest.click("Take a seat")
    note, name = guest.page.locator("#lobby-note"), guest.api("GET", "/me")["name"]
    expect(note).to_contain_text(re.compile("Waiting for .+ to start"))
    expect(guest.page.locator("#seats .headline")).to_have_text(["Host", "Not ready"])
    expect(guest.page.locator(":is(#start-race, .remove):visible")).to_have_count(0)
    guest.page.locator("#seats .headline").first.click()
    expect(guest.page.get_by_role("button", name="Keep them")).to_be_hidden()
    early.race(race, "join")

    for label in ("Remove <i>KD</i>", "Keep them", f"Remove {name}", "Remove"):
        host.click(label)
    expect(host.page.locator("#start-note")).to_contain_text(re.compile("^<i>KD</i> is not ready"))
    expect(guest.page.locator("#lobby-title")).to_have_text("You were removed")
    guest.page.reload()
    expect(note).to_contain_text("The host has removed you")
    expect(guest.page.locator("#join")).to_be_hidden()
    host.click(f"Let back in: {name}")
    expect(note).to_contain_text("let you back in")
    guest.click("Take a seat")

    early.race(race, "leave")
    host.click("Leave")
    expect(guest.page.locator("#seats li")).to_have_count(1)
    early.race(race, "join")
    guest.click("Start anyway")
    skip_countdown(site, early, race)
    guest.await_cards()


@pytest.mark.slow
def test_eight_racers_with_awkward_names_fit_every_screen(visit, site):
    rivals = [Caller(site.url, name=name) for name in [*AWKWARD_NAMES, "Six", "Seven"]]
    visitor, spectator = visit(color_scheme="dark"), visit()
    race = host_race(visitor, *rivals, game="bakers-dozen", hosted=True)
    expect(visitor.page.locator("#seats bdi")).to_contain_text(AWKWARD_NAMES)
    assert_in_sight(visitor, ".lobby :is(li, .button)")
    findings = serious_findings(visitor.page)
    spectator.page.goto(race["url"])
    expect(spectator.page.locator("#lobby-note")).to_contain_text("Every seat is taken")

    visitor.page.locator("#start-race").click()
    skip_countdown(site, rivals[0], race)
    visitor.await_cards()
    assert_in_sight(visitor, ".rivals li > *")
    expect(spectator.page.locator("#lobby-title")).to_have_text("Watching live")
    expect(spectator.page.locator("#clock")).to_be_hidden()
    assert_in_sight(spectator, ".lobby :is(li, .button)")
    findings += serious_findings(visitor.page) + serious_findings(spectator.page)

    for rival in rivals:
        rival.race(race, "leave")
    line = site.call("winning_line_of", visitor.attempt_id)
    visitor.api("POST", f"/attempts/{visitor.attempt_id}/moves", {"version": 0, "moves": line})
    expect(visitor.page.locator("#result-title")).to_be_visible()
    expect(visitor.page.locator("#race-chart path.racer")).to_have_count(8)
    expect(visitor.page.locator("#score b")).to_have_text(["1"])
    assert_in_sight(visitor, "#result :is(li, figure, .button)")
    assert findings + serious_findings(visitor.page) == []


@pytest.mark.slow
def test_the_start_and_the_result_are_not_left_behind_another_sheet(visit, site):
    visitor, rival = visit(PHONE), Caller(site.url)
    race = host_race(visitor)
    visitor.click("I'm ready")
    visitor.click("Rules")
    expect(visitor.page.locator("#help")).to_be_visible()
    for action in ("join", "ready"):
        rival.race(race, action)
    visitor.await_cards()
    expect(visitor.page.locator("dialog[open]")).to_have_count(0)
    visitor.click("Menu")
    rival.race(race, "leave")
    visitor.api("POST", f"/races/{race['id']}/leave")
    expect(visitor.page.locator("#result")).to_be_visible()
    expect(visitor.page.locator("dialog[open]")).to_have_count(1)


@pytest.mark.slow
def test_a_racer_who_is_out_can_move_on_or_carry_on_as_practice(visit, site):
    visitor, rival = visit(PHONE), Caller(site.url)
    race = start_race(site, visitor, rival)
    visitor.move("draw")
    board = visitor.settled()["board"]
    for label in ("Menu", "Resign", "Resign"):
        visitor.click(label)
    visitor.click("New race")
    expect(visitor.page.get_by_label("Game", exact=True)).to_have_value("saratoga")
    rival.race(race, "leave")
    visitor.page.goto(race["url"])
    visitor.await_cards().click("Close")
    visitor.double_click("Carry on as practice")
    visitor.page.wait_for_url("**/attempts/*")
    assert len(visitor.attempts()) == 2
    practice = visitor.await_cards().settled()
    assert (practice["mode"], practice["board"]) == ("practice", board)


@pytest.mark.slow
def test_a_withdrawn_rematch_is_taken_down_and_a_missed_one_is_watched(visit, site):
    visitor, rival, third = visit(), Caller(site.url), Caller(site.url)
    race = start_race(site, visitor, rival, third)
    for each in (rival, third):
        each.race(race, "leave")
    visitor.api("POST", f"/races/{race['id']}/leave")
    withdrawn = rival.race(race, "rematch")
    expect(visitor.page.locator("#rematch")).to_have_text("Join rematch")
    rival.race(withdrawn, "leave")
    expect(visitor.page.locator("#rematch")).to_have_text("Rematch")

    missed = rival.race(race, "rematch")
    third.race(race, "rematch")
    site.call("tests.races.scenes.stop_waiting", missed["id"])
    skip_countdown(site, rival, missed)
    visitor.click("Go to rematch")
    expect(visitor.page.locator("#lobby-title")).to_have_text("Watching live")
    for each in (rival, third):
        each.race(missed, "leave")
    visitor.page.goto(race["url"])
    expect(visitor.page.locator("#rematch-note")).to_have_text("The rematch has been played.")


def test_a_ghost_is_offered_in_the_lobby_and_labelled_as_a_recording(visit, site):
    recorded = Caller(site.url, bot=False)
    recorded.move(recorded.start(seed="1"), *best_line("saratoga"))
    visitor = visit(PHONE)
    visitor.page.clock.install()
    host_race(visitor)
    ready = visitor.page.locator("#ready")
    expect(ready).to_be_visible()
    before = ready.bounding_box()
    visitor.page.clock.fast_forward(10_000)
    expect(visitor.page.locator("#offers")).to_contain_text(
        "This lobby stays open.", use_inner_text=True
    )
    expect(visitor.page.locator("#offers")).to_be_visible()
    assert ready.bounding_box() == before
    assert_in_sight(visitor, ".lobby .button")
    visitor.click("Ghost")
    visitor.await_cards()
    expect(visitor.page.locator("#rivals .tag")).to_have_text(["you", "recording"])


@pytest.mark.slow
def test_the_last_minute_is_called_and_the_end_even_with_no_connection(visit, site):
    visitor = visit(PHONE)
    visitor.page.clock.install()
    start_race(site, visitor, Caller(site.url))
    expect(visitor.page.locator("#deal-name")).not_to_have_class("urgent")
    visitor.page.context.set_offline(True)
    visitor.move("draw")
    expect(visitor.page.locator("#connection-state")).to_contain_text("Play on")
    visitor.page.clock.fast_forward("09:01")
    expect(visitor.page.locator("#announcer")).to_contain_text("One minute left.")
    expect(visitor.page.locator("#deal-name")).to_have_class("urgent")
    visitor.page.clock.fast_forward("01:00")
    expect(visitor.page.locator("#banner")).to_contain_text("The race is over.")
    expect(visitor.page.locator("#connection-state")).not_to_contain_text("Play on")
    expect(visitor.page.locator("#undo")).to_be_disabled()


@pytest.mark.slow
def test_a_double_click_and_a_lost_reply_make_one_race(visit, site):
    visitor, made = visit(), []

    def lose_the_first_reply(route):
        reply = route.fetch()
        made.append(reply.json()["id"])
        route.fulfill(response=reply) if len(made) > 1 else route.abort()

    visitor.page.context.route("**/api/v1/races", lose_the_first_reply)
    for label in ("Create a race", "Easy bot"):
        made.clear()
        visitor.page.goto("/race")
        visitor.double_click(label)
        visitor.page.wait_for_url("**/race/*")
        assert made == [visitor.page.url.split("/")[-1]] * 2


@pytest.mark.slow
def test_a_racer_who_is_signed_out_is_told_so_once_in_the_lobby_and_at_the_table(visit, site):
    visitor = visit(PHONE)
    context = visitor.page.context
    rival = Caller(site.url)
    race, banner = host_race(visitor, rival), visitor.page.locator("#banner")
    expect(visitor.page.locator("#ready")).to_be_visible()
    cookies = context.cookies()
    context.clear_cookies(name=re.compile("session"))
    visitor.click("I'm ready")
    expect(banner).to_contain_text("You have been signed out. Sign in to carry on.")
    expect(
        visitor.page.locator(":is(#overlay-problem, #ready, #connection-state):visible")
    ).to_have_count(0)

    context.add_cookies(cookies)
    visitor.click("I'm ready")
    skip_countdown(site, rival, race)
    visitor.await_cards().move("draw")
    visitor.settled()
    context.clear_cookies(name=re.compile("session"))
    visitor.page.reload()
    expect(banner).to_contain_text("You have been signed out.")
    expect(visitor.page.locator("#connection-state")).to_be_hidden()
    context.add_cookies(cookies)
    visitor.page.goto(race["url"])
    assert visitor.await_cards().settled()["line"] == ["draw"]
