"""Pausing, the table's look and sounds, and settings that follow a player."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from common.ids import new_id
from faceup_engine.variants import GAMES
from tests.browser.axe import assert_usable
from tests.browser.driver import DEVICES, PHONE, come_back_to
from tests.support.people import PASSWORD
from tests.support.tools import eventually

# What <html> wears when the body begins, which is before anything can be painted.
NOTE_FIRST_LOOK = """new MutationObserver((_, observer) => {
  if (!document.body) return;
  window.firstLook = { ...document.documentElement.dataset };
  observer.disconnect();
}).observe(document, { childList: true, subtree: true })"""
COUNT_NOTES = """window.notes = 0;
const { stop } = AudioScheduledSourceNode.prototype;
AudioScheduledSourceNode.prototype.stop = function (at) { window.notes += 1; stop.call(this, at); };"""
PILES = """() => Object.fromEntries([...document.querySelectorAll("#board [data-pile]")]
  .map((pile) => [pile.dataset.pile, pile.firstChild.getBoundingClientRect().toJSON()]))"""
FOCUSED_PILE = "document.activeElement.closest('[data-pile]').dataset.pile"


def open_settings(visitor):
    visitor.click("Menu")
    visitor.click("Settings")


def test_a_pause_covers_the_cards_in_every_tab_and_outlasts_a_reload_and_a_lost_link(visit):
    visitor = visit(PHONE).open("/play/saratoga/1")
    page, other = visitor.page, visitor.another_tab().open("/play/saratoga/1")
    visitor.move("draw")
    visitor.click("Pause")
    stopped = eventually(lambda: (seen := visitor.on_server())["paused"] and seen)
    expect(other.page.locator("#paused")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Resume")).to_be_focused()
    assert not re.search("hearts|clubs", page.locator("body").aria_snapshot())
    assert page.locator("#board .face:visible, .chip:visible").count() == 0
    for key in "dunh":
        page.keyboard.press(key)
    after = visitor.settled()
    assert (after["version"], after["elapsed_ms"]) == (1, stopped["elapsed_ms"])

    other.page.keyboard.press("p")
    expect(page.locator("#paused")).to_be_hidden()
    eventually(lambda: not visitor.on_server()["paused"])

    page.context.set_offline(True)
    visitor.move("draw")
    page.keyboard.press("p")
    expect(page.locator("#paused")).to_contain_text("The clock runs on")
    expect(other.page.locator("#paused")).to_be_visible()
    page.context.set_offline(False)
    eventually(lambda: (seen := visitor.on_server())["paused"] and seen["version"] == 2)
    expect(page.locator("#paused-note")).to_be_hidden()

    visitor.api("POST", f"/attempts/{visitor.attempt_id}/moves", {"version": 2, "moves": ["draw"]})
    expect(come_back_to(page).locator("#paused")).to_be_hidden()
    assert not visitor.settled()["paused"]


def test_one_tap_is_offered_once_before_the_clock_starts_and_a_daily_has_no_pause(visit):
    visitor = visit(PHONE, storage_state=None)
    page = visitor.page
    page.goto("/daily/saratoga")
    page.get_by_role("checkbox", name="One tap moves a card").check()
    expect(page.locator("#overlay .one-tap")).to_be_visible()
    visitor.click("Start the clock")
    visitor.await_cards().page.keyboard.press("p")
    expect(page.locator("#toast")).to_contain_text("cannot be paused")
    expect(page.locator("#pause")).to_be_hidden()
    page.goto("/play/bakers-dozen/1")
    expect(page.locator("#start")).to_be_visible()
    expect(page.locator("#one-tap-offer")).to_be_hidden()
    visitor.click("Deal")
    card = visitor.await_cards().settled()["legal_moves"][0][:2]
    visitor.press(visitor.card(card))
    assert visitor.settled()["moves"] == 1


def test_sounds_are_off_at_first_and_harmless_where_audio_is_blocked(visit):
    visitor = visit()
    page = visitor.page
    page.add_init_script(COUNT_NOTES)
    visitor.open("/play/saratoga/1").move("draw")
    open_settings(visitor)
    assert page.evaluate("notes") == 0
    page.get_by_label("Play sounds").check()
    heard = eventually(lambda: page.evaluate("notes"))
    page.keyboard.press("Escape")
    visitor.move("draw")
    eventually(lambda: page.evaluate("notes") > heard)
    page.add_init_script("window.AudioContext = function () { throw new Error('Blocked'); }")
    page.reload()
    visitor.await_cards().move("draw")
    assert (visitor.settled()["moves"], page.evaluate("notes")) == (3, 0)


@pytest.mark.slow
def test_with_the_clock_hidden_a_race_counts_down_only_its_last_minute(visit):
    visitor = visit(settings={"hideClock": True}).open("/play/saratoga/1")
    page, terms = visitor.page, {"game": "saratoga", "opponent": "house-easy", "time_limit_s": 600}
    expect(page.locator("#clock")).to_be_hidden()
    page.goto(f"/race/{visitor.api('POST', '/races', terms)['id']}")
    expect(page.locator("#deal-name")).to_have_text("Race, 9 min left")
    expect(page.locator("#clock")).to_be_hidden()
    page.context.set_offline(True)
    page.clock.install()
    page.clock.fast_forward("09:05")
    expect(page.locator("#toast")).to_have_text("One minute left.")
    expect(page.locator("#deal-name")).to_have_text(re.compile(r"Race, 0:\d\d left"))


def test_settings_follow_a_registered_player_and_stay_behind_when_they_sign_out(visit):
    name, first = new_id(), visit(settings={"theme": "dark", "fourColours": True})
    first.submit("/account/register", "Register", name=name, password=PASSWORD)

    def stored():
        return first.api("GET", "/me/settings")["settings"]

    eventually(lambda: stored() == {"theme": "dark", "four_colours": True})
    second = visit(settings={"theme": "light"})
    second.page.add_init_script(NOTE_FIRST_LOOK)
    second.submit("/account/sign-in", "Sign in", name=name, password=PASSWORD)
    second.page.wait_for_url(lambda url: "sign-in" not in url)
    assert second.page.evaluate("firstLook.theme") == "dark"

    # One device's change is held up, while the other's arrives and its reply is lost.
    for visitor in (first, second):
        open_settings(visitor.open("/play/saratoga/1"))
    first.page.context.set_offline(True)
    first.page.get_by_label("Wine").check()
    second.page.route("**/me/settings", lambda route: (route.fetch(), route.abort()), times=1)
    second.page.get_by_label("Left-handed").check()
    eventually(lambda: stored().get("left_handed"))
    second.page.goto("about:blank")
    first.page.context.set_offline(False)
    expect(first.page.get_by_label("Left-handed")).to_be_checked()
    first.page.get_by_label("Left-handed").uncheck()
    eventually(lambda: not stored()["left_handed"])
    open_settings(second.open("/play/saratoga/1"))
    assert second.page.evaluate("firstLook.felt") == "wine"
    second.page.get_by_label("Rings").check()
    eventually(lambda: stored().get("back") == "rings")
    expect(come_back_to(first.page).get_by_label("Rings")).to_be_checked()

    second.page.goto("/profile")
    second.click("Sign out")
    expect(second.page.locator("html")).to_have_attribute("data-theme", "light")
    assert second.page.evaluate("JSON.parse(localStorage['faceup:account']).settings") == {}


@pytest.mark.parametrize(
    "game",
    [pytest.param(game, marks=() if game == "canfield" else pytest.mark.slow) for game in GAMES],
)
def test_a_left_handed_table_is_mirrored_and_its_arrow_keys_follow(visit, game):
    visitor = visit(PHONE, settings={"leftHanded": True}).open(f"/play/{game}/1")
    page = visitor.page
    visitor.move(visitor.settled()["legal_moves"][0])
    assert visitor.settled()["moves"] == 1
    piles = page.evaluate(PILES)
    assert all(piles["S"]["x"] < piles[name]["x"] for name in piles.keys() & {"stock", "C1"})
    as_seen = sorted(piles, key=lambda name: (piles[name]["y"], piles[name]["x"]))
    assert [name for name in as_seen if name.isdigit()] == [
        name for name in piles if name.isdigit()
    ]
    visitor.top_of(as_seen[0]).focus()
    for name in as_seen[1:]:
        page.keyboard.press("ArrowRight")
        assert page.evaluate(FOCUSED_PILE) == name
    for name, device in DEVICES.items():
        page.set_viewport_size(device["viewport"])
        visitor.next_frames()
        boxes = sorted(page.evaluate(PILES).values(), key=lambda box: (box["y"], box["x"]))
        assert all(a["y"] < b["y"] or a["right"] <= b["x"] for a, b in pairwise(boxes)), name
        assert all(0 <= box["x"] < box["right"] <= device["viewport"]["width"] for box in boxes)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.slow
def test_axe_finds_nothing_in_the_offer_the_settings_or_a_pause_on_any_felt(visit, scheme):
    visitor = visit(PHONE, color_scheme=scheme, storage_state=None)
    page = visitor.page
    page.goto("/play/saratoga/1")
    expect(page.locator("#one-tap-offer")).to_be_visible()
    assert_usable(page)
    visitor.click("Deal")
    visitor.await_cards()
    for felt in ("Blue", "Wine", "Slate"):
        open_settings(visitor)
        page.get_by_label(felt).check()
        assert_usable(page)
        page.keyboard.press("Escape")
        assert_usable(page)
    visitor.click("Pause")
    assert_usable(page)
