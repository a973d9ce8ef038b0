"""Countdowns and deadlines follow the server's clock, however old the page or wrong the device."""

import re
import time
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from games import calendar
from tests.support.tools import eventually

pytestmark = pytest.mark.slow

DAY_S, HOUR_S = 86_400, 3600


def shows_the_true_time(page):
    parts = reversed(page.locator("[data-countdown]").text_content().split(":"))
    shown = sum(int(part) * 60**place for place, part in enumerate(parts))
    return abs(time.time() + shown - calendar.closes_at(calendar.today()).timestamp()) < 60


def serve_aged(page, path, seconds):
    """The next request gets the page as a cache would have it, that long after it was made."""

    def older(found):
        return str(int(found[0]) - seconds * 1000)

    def earlier_turn(found):
        return (datetime.fromisoformat(found[0]) - timedelta(seconds // DAY_S)).isoformat()

    def answer(route):
        response = route.fetch()
        body = re.sub(r'(?<=data-now=")\d+', older, response.text())
        body = re.sub(r'(?<=id="next-deals" data-at=")[^"]+', earlier_turn, body)
        route.fulfill(response=response, body=body)

    page.route(f"**{path}", answer, times=1)


@pytest.mark.parametrize("is_online", [True, False], ids=["first-visit", "offline"])
def test_a_page_from_a_cache_counts_down_from_the_true_time(visit, is_online):
    page = visit().page
    if not is_online:
        page.goto("/")
        page.wait_for_function("() => localStorage.getItem('faceup:skew')")
        page.route("**/manifest.webmanifest", lambda route: route.abort())
    serve_aged(page, "/play/saratoga/1", HOUR_S)
    page.goto("/play/saratoga/1")
    expect(page.locator("[data-countdown]")).not_to_be_empty()
    eventually(lambda: shows_the_true_time(page), 10)


def test_a_device_whose_clock_is_changed_is_put_right_when_it_wakes(visit):
    page = visit().page
    page.clock.install(time=time.time() - 5 * HOUR_S)
    page.goto("/")
    eventually(lambda: shows_the_true_time(page))
    page.clock.set_system_time(time.time() - 7 * HOUR_S)
    eventually(lambda: not shows_the_true_time(page))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    eventually(lambda: shows_the_true_time(page))


@pytest.mark.parametrize("path", ["/", "/daily/saratoga"])
def test_yesterdays_page_gives_way_to_todays(visit, path):
    page = visit().page
    serve_aged(page, path, DAY_S)
    page.goto(path)
    page.wait_for_function("() => Date.now() - document.body.dataset.now < 3_600_000")


def test_offline_a_daily_stops_when_its_day_is_final(visit, relay):
    visitor = visit(url=relay.url)
    page = visitor.page
    page.clock.install()
    visitor.open("/daily/saratoga")
    relay.cut()
    visitor.move("draw")
    expect(page.locator("#connection-state")).to_contain_text("Play on")
    page.clock.set_system_time(datetime.now(UTC) + timedelta(hours=25))
    expect(page.locator("#banner")).to_contain_text("Time ran out")
    expect(page.locator("#connection-state")).to_have_text("Reconnecting…")
    visitor.move("draw")
    expect(page.locator("#moves")).to_have_text("1")
