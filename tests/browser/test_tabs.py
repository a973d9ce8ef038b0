"""One game in two tabs, or on two devices: no move is lost, and the player settles a conflict."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.driver import PHONE
from tests.support.deals import best_line
from tests.support.tools import ROOT, eventually

pytestmark = pytest.mark.slow

LINE = best_line("saratoga")
ACROSS, DRAWS = ["6C-3", "AC-F"], ["draw"] * 3
DEAF = """addEventListener("storage", (event) => event.stopImmediatePropagation());"""


def two_tabs(visit, relay):
    first = visit(url=relay.url).open("/play/saratoga/1")
    return first, first.another_tab().open("/play/saratoga/1")


def test_a_second_tab_follows_the_game(visit, relay):
    first, second = two_tabs(visit, relay)
    for count, tab, other in ((1, first, second), (2, second, first)):
        tab.move(LINE[count - 1])
        expect(other.page.locator("#moves")).to_have_text(str(count))
    assert first.settled()["line"] == second.settled()["line"] == LINE[:2]

    for _ in range(10):
        first.page.keyboard.press("d")
        first.page.keyboard.press("u")
    assert first.settled()["version"] == 22
    eventually(lambda: second.page.locator("#undos").text_content() == "10")
    for tab in (first, second):
        expect(tab.page.locator("#banner")).to_be_hidden()


def test_offline_tabs_share_one_queue(visit, relay):
    first, second = two_tabs(visit, relay)
    relay.cut()
    first.play(ACROSS)
    expect(second.page.locator("#moves")).to_have_text("2")
    second.play(DRAWS)
    expect(first.page.locator("#moves")).to_have_text("5")
    relay.mend()
    assert first.settled()["line"] == second.settled()["line"] == ACROSS + DRAWS
    assert first.on_server()["version"] == 5


@pytest.mark.parametrize("script", ["", DEAF], ids=["awake", "asleep"])
def test_an_offline_win_in_a_closed_tab_is_sent_by_the_other(visit, relay, script):
    first = visit(url=relay.url, settings={"autoFinish": False})
    first.page.add_init_script(script)
    first.open_at("saratoga", "1", LINE[:-6])
    second = first.another_tab().open("/play/saratoga/1")
    relay.cut()
    second.play(LINE[-6:])
    expect(second.page.locator("#banner")).to_have_text("Sending your win…")
    second.page.close()
    relay.mend()
    first.page.keyboard.press("u")
    expect(first.page.locator("#result-title")).to_be_visible()
    assert first.settled()["line"] == LINE


def test_two_tabs_that_move_in_the_same_instant_end_on_one_board_and_ask(visit, relay):
    first, second = two_tabs(visit, relay)
    relay.cut()
    # Neither write is seen by the other tab until both have been made.
    first.page.evaluate("Storage.prototype.getItem = () => null")
    second.page.evaluate(
        "window.read = Storage.prototype.getItem; Storage.prototype.getItem = () => null; 0"
    )
    second.play(ACROSS)
    first.play(DRAWS)
    first.page.close()
    second.page.evaluate("Storage.prototype.getItem = read; 0")
    second.page.keyboard.press("Escape")
    relay.mend()
    assert second.settled()["line"] == DRAWS
    second.click("Take the other")
    assert second.settled()["line"] == ACROSS


@pytest.mark.parametrize(
    ("choice", "line"), [("Keep this line", DRAWS), ("Take the other", ACROSS)]
)
def test_a_conflict_with_the_server_waits_for_the_players_choice(visit, relay, site, choice, line):
    first = visit(PHONE, url=relay.url).open("/play/saratoga/1")
    second = first.another_tab().open("/play/saratoga/1")
    relay.cut()
    first.play(ACROSS)
    first.api("POST", f"/attempts/{first.attempt_id}/moves", {"version": 0, "moves": DRAWS})
    relay.mend()
    question = "This line is 3 moves with 0 cards home. The other is 2 moves with 1 card home."
    expect(first.page.locator("#banner")).to_contain_text(question)
    assert first.settled()["line"] == DRAWS
    first.page.reload()
    for tab in (first, second):
        expect(tab.page.locator("#banner")).to_contain_text(question)
    assert serious_findings(first.page) == []
    first.click(choice)
    for tab in (first, second):
        expect(tab.page.locator("#banner")).to_be_hidden()
        assert tab.settled()["line"] == line


def test_moves_that_another_device_also_made_raise_no_question(visit, relay):
    visitor = visit(url=relay.url).open("/play/saratoga/1")
    relay.cut()
    visitor.play(LINE[:2])
    visitor.api("POST", f"/attempts/{visitor.attempt_id}/moves", {"version": 0, "moves": LINE[:4]})
    relay.mend()
    expect(visitor.page.locator("#moves")).to_have_text("4")
    expect(visitor.page.locator("#banner")).to_be_hidden()


def test_moves_kept_by_the_first_release_are_sent(visit):
    """The sample is what version 0.1.0 stored after two moves sent and four more made offline."""
    visitor = visit().open_at("saratoga", "1", LINE[:2])
    attempt_id = visitor.attempt_id
    visitor.page.goto("/rules/saratoga")
    stored = json.loads((ROOT / "tests/browser/saved-by-0.1.0.json").read_text())
    stored["confirmed"]["id"] = attempt_id
    entry = [f"faceup:game:{attempt_id}", json.dumps(stored)]
    visitor.page.evaluate("(entry) => localStorage.setItem(...entry)", entry)
    visitor.open("/play/saratoga/1")
    assert visitor.settled()["line"] == LINE[:6]


def test_a_move_a_pause_and_a_discarded_line_kept_by_the_second_release_are_restored(visit):
    """The sample is what version 0.2.0 stored after a conflict, then a draw and Pause offline."""
    visitor = visit().open_at("saratoga", "1", DRAWS)
    attempt_id = visitor.attempt_id
    visitor.page.goto("/rules/saratoga")
    sample = (ROOT / "tests/browser/saved-by-0.2.0.json").read_text()
    for key, value in json.loads(sample.replace("uib2bjpbalaumgynqc5o", attempt_id)).items():
        visitor.page.evaluate("(entry) => localStorage.setItem(...entry)", [key, json.dumps(value)])
    visitor.open("/play/saratoga/1")
    eventually(lambda: visitor.on_server()["paused"])
    assert visitor.on_server()["line"] == [*DRAWS, "draw"]
    visitor.click("Resume")
    visitor.click("Take the other")
    assert visitor.settled()["line"] == ACROSS
