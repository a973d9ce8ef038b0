"""What the pages make of a busy site's replies."""

import pytest
from playwright.sync_api import expect

from common.http.admission import busy
from common.http.priorities import Priority
from tests.support.callers import Caller, ready_race

pytestmark = pytest.mark.slow


def refuse(route, seconds):
    error = {**busy(Priority.PAGES).to_json(), "retry_after": seconds}
    route.fulfill(status=503, json={"error": error}, headers={"Retry-After": str(seconds)})


def test_a_new_game_says_why_it_waits_and_starts_by_itself(visit):
    visitor = visit()
    visitor.page.route("**/api/v1/attempts", lambda route: refuse(route, 1))
    visitor.page.goto("/play/saratoga/1")
    expect(visitor.page.locator("#overlay-wait")).to_contain_text("The site is busy")
    visitor.page.unroute("**/api/v1/attempts")
    visitor.await_cards()
    assert len(visitor.attempts()) == 1


def test_a_spectator_is_told_and_leaves_the_site_alone_as_asked(visit, site):
    race, page, asked = ready_race(Caller(site.url), Caller(site.url)), visit().page, []
    page.route_web_socket("**/ws/**", lambda socket: socket.close())
    page.route(f"**/api/v1/races/{race['id']}", lambda route: (asked.append(1), refuse(route, 5)))
    page.goto(f"/race/{race['id']}")
    expect(page.locator("#connection-state")).to_contain_text("The site is busy")
    page.wait_for_timeout(2200)
    assert len(asked) == 1
    page.unroute(f"**/api/v1/races/{race['id']}")
    expect(page.locator("#connection-state")).to_be_hidden()
