"""Wherever the reader is, a daily has no weekday, and its turn is given on their own clock."""

import re
from zoneinfo import ZoneInfo

import pytest
from django.conf import settings
from playwright.sync_api import expect

from games import calendar

pytestmark = pytest.mark.slow

FOREIGN = re.compile(r"\b(UTC|Mon|Thu|(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\b")


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "the host's"])
def test_the_turn_of_the_day_is_in_the_readers_time(visit, zone):
    is_at_home = zone == "the host's"
    zone = settings.DAY_ZONE.key if is_at_home else zone
    page = visit(timezone_id=zone, locale="en-GB").page
    turn = calendar.closes_at(calendar.today()).astimezone(ZoneInfo(zone))
    words = "tonight at midnight" if is_at_home else rf"(today|tomorrow) at {turn:%H:%M}"
    for path in ("/", "/daily/saratoga", "/archive/saratoga"):
        page.goto(path)
        assert not FOREIGN.search(page.locator("body").inner_text())
    for path in ("/", "/rules/saratoga"):
        page.goto(path)
        said = page.locator("local-time").first
        expect(said).to_contain_text(re.compile(words))
