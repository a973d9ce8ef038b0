"""What matters is on a small phone's first screen in any font, and one control chooses a game."""

import re

import pytest
from playwright.sync_api import expect

from pages import assets
from tests.browser.axe import assert_usable
from tests.browser.driver import PHONE, come_back_to
from tests.support.times import LABELS

SET_FONT = "(font) => document.documentElement.style.setProperty('--sans', font)"
LABEL_EACH = """async ([base, lists]) => {
  const { timeAmong } = await import(`${base}/js/lib/format.js`);
  return lists.map((times) => times.map((ms) => timeAmong(ms, times)));
}"""


def assert_in_sight(page, *parts):
    for font in ("sans-serif", "serif", "monospace"):
        page.evaluate(SET_FONT, font)
        for part in parts:
            expect(part).to_be_in_viewport(ratio=1)
        assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360], font


def test_first_place_and_a_clubs_leader_and_game_are_on_the_first_screen(visit, site):
    visitor = visit(PHONE)
    page = visitor.page
    visitor.open("/daily/saratoga").win("saratoga")
    club = visitor.api("POST", "/clubs", {"name": "W" * 32})
    page.goto(f"/clubs/{club['id']}")
    today = page.get_by_role("region", name="Today Saratoga")
    leader = today.get_by_text(visitor.api("GET", "/me")["name"]).first
    assert_in_sight(page, today.get_by_role("heading"), today.get_by_text("Leading"), leader)
    assert_usable(page)

    page.goto("/leaderboards/saratoga")
    first = page.locator("tbody:not(.pinned) tr").first
    expect(first.get_by_role("cell").first).to_have_text("1")
    assert_in_sight(page, first)


@pytest.mark.slow
def test_the_fullest_result_fits_a_phone(visit, site):
    rival, me = (visit(PHONE).open("/daily/good-measure") for _ in range(2))
    for name in ("The Wednesday Patience Society", "The Society of Late Risers"):
        club = rival.api("POST", "/clubs", {"name": name, "approval": False})
        me.api("POST", "/clubs/join", {"code": club["invitation_url"]})
    site.call("past_wins", me.api("GET", "/me")["id"], "bakers-dozen", 2, 1)
    site.call("crowd", "good-measure", me.on_server()["date"], 3)
    for visitor in (rival, me):
        visitor.win("good-measure")
        expect(visitor.page.locator("#result-leaderboard")).to_be_visible()
    sheet = me.page.locator("#result")
    expect(sheet).to_contain_text(re.compile("Patience Society.*forgiven.*Keep it safe", re.DOTALL))
    assert sheet.evaluate("sheet => sheet.scrollHeight - sheet.clientHeight") == 0


def test_a_game_is_chosen_by_keyboard_with_no_script(visit):
    page = visit(PHONE, java_script_enabled=False).page
    page.goto("/leaderboards/bakers-dozen?by=moves")
    expect(page.get_by_role("link", name="Saratoga")).to_be_hidden()
    page.locator("#game-picker").focus()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(r"/leaderboards/saratoga\?by=moves$"))


def test_the_open_picker_outlasts_a_refresh_and_closes_as_a_menu_does(visit, site):
    visitor = visit(PHONE)
    page, today = visitor.page, visitor.api("GET", "/dailies/canfield/today")["date"]
    page.goto("/leaderboards/canfield")
    picker, last = page.locator("#game-picker"), page.get_by_role("link", name="Canfield")
    rows = page.locator("tbody tr")
    before = rows.count()
    picker.click()
    expect(last).to_be_in_viewport(ratio=1)
    site.call("crowd", "canfield", today, 1)
    for _ in range(2):  # the second is asked for only once the first has been dealt with
        with page.expect_response(page.url):
            come_back_to(page)
    expect(last).to_be_visible()
    assert_usable(page)
    page.keyboard.press("Escape")
    expect(come_back_to(page).locator("tbody tr")).to_have_count(before + 1)
    expect(picker).to_be_focused()
    picker.click()
    page.get_by_role("heading", level=1).click()
    expect(last).to_be_hidden()


def test_scripts_part_a_tie_as_the_server_does(visit):
    page = visit().page
    page.goto("/about")
    labels = page.evaluate(LABEL_EACH, [f"/static/{assets.VERSION}", [[*each] for each in LABELS]])
    assert labels == [[*each.values()] for each in LABELS]
