"""A double click, or a lost reply, makes one thing; a later click makes another."""

import re

import pytest
from playwright.sync_api import expect

from faceup_engine.dealing import deal
from tests.support.deals import SARATOGA, best_line

pytestmark = pytest.mark.slow

# As over plain HTTP on a home network.
INSECURE = "delete Navigator.prototype.locks; delete Crypto.prototype.randomUUID;"
AN_ATTEMPT = re.compile("/attempts/")


def test_play_this_deal_makes_one_game_a_click_and_another_after_back(visit):
    visitor = visit()
    page = visitor.page
    page.add_init_script(INSECURE)
    page.goto("/layout/saratoga")
    for count in (1, 2):
        page.get_by_label("Paste a layout").fill(deal(SARATOGA, "1").to_text())
        visitor.double_click("Play this deal")
        page.wait_for_url(AN_ATTEMPT)
        visitor.await_cards()
        assert len(visitor.attempts()) == count
        page.go_back()


@pytest.mark.parametrize("label", ["Play it again", "Carry on", "Try again from here"])
def test_each_way_on_from_a_finished_game_makes_one(visit, label):
    visitor = visit().open_at("saratoga", "1", ["draw"])
    first = visitor.attempt_id
    visitor.click("Menu")
    visitor.click("Resign")
    visitor.click("Resign and review" if label == "Try again from here" else "Resign")
    with visitor.page.expect_response(lambda response: response.status == 201):
        visitor.double_click(label)
    expect(
        visitor.page.locator(f'#board[data-attempt]:not([data-attempt="{first}"])')
    ).to_be_visible()
    assert [attempt["status"] for attempt in visitor.attempts()] == ["playing", "resigned"]


def test_a_practice_game_whose_reply_is_lost_is_dealt_once(visit):
    visitor = visit()
    visitor.page.route("**/api/v1/attempts", lambda route: (route.fetch(), route.abort()), times=2)
    visitor.open("/play/saratoga/1")
    assert [attempt["id"] for attempt in visitor.attempts()] == [visitor.attempt_id]


def test_a_request_that_the_second_release_left_unanswered_is_repeated_with_its_key(visit):
    page = visit().page
    page.goto("/rules/saratoga")
    page.evaluate(
        """sessionStorage["faceup:unanswered"] = JSON.stringify({
          wish: '["/attempts",{"game":"saratoga","seed":"1"},""]', key: "1-2-3-4", at: Date.now(),
        })"""
    )
    with page.expect_request("**/api/v1/attempts") as sent:
        page.goto("/play/saratoga/1")
    assert sent.value.headers["idempotency-key"] == "1-2-3-4"


def test_two_new_tabs_become_one_guest(visit):
    first, held = visit(), []
    first.page.context.add_init_script(INSECURE)
    second = first.another_tab()
    first.page.route("**/guests", lambda route: held.append(route))
    with first.page.expect_request("**/guests"):
        first.page.goto("/play/saratoga/1")
    second.page.goto("/play/saratoga/2")
    first.page.wait_for_timeout(300)
    assert second.attempt_id is None, "it waits for the first tab's guest"
    held[0].continue_()
    ids = {tab.await_cards().attempt_id for tab in (first, second)}
    assert {attempt["id"] for attempt in first.attempts()} == ids


@pytest.mark.parametrize("losses", [1, 5], ids=["retried", "looked-for"])
def test_a_lost_reply_to_start_still_shows_the_true_clock(visit, losses):
    visitor = visit()
    page = visitor.page
    page.route("**/api/v1/attempts", lambda route: (route.fetch(), route.abort()), times=losses)
    # Shortens the waits between tries, but not the time that a reply is given.
    page.add_init_script(
        "const wait = setTimeout; window.setTimeout = (f, ms) => wait(f, ms < 4000 ? Math.min(ms, 300) : ms);"
    )
    attempt = visitor.open("/daily/saratoga").settled()
    assert (attempt["first"], len(visitor.attempts())) == (True, 1)
    page.wait_for_function("() => localStorage.getItem('faceup:game:' + board.dataset.attempt)")
    expect(page.locator("#clock")).not_to_have_text("0:00")
    before = visitor.on_server()["elapsed_ms"] // 1000
    visitor.page.wait_for_function(f"() => Number(clock.textContent.slice(2)) >= {before}")


def test_a_finished_practice_game_survives_a_reload_and_back(visit):
    visitor = visit().open_at("saratoga", "1", best_line("saratoga")[:-1])
    page = visitor.page
    visitor.click("Finish")
    expect(page.locator("#result-review")).to_be_visible()
    page.reload()
    visitor.click("Review", "link")
    page.wait_for_url("**/replay/*")
    page.go_back()
    expect(page.locator("#result-title")).to_be_visible()
    assert len(visitor.attempts()) == 1
    visitor.click("Play it again")
    expect(page.locator("#moves")).to_have_text("0")
    assert visitor.await_cards().settled()["status"] == "playing"
