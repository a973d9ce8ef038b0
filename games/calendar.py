"""The daily's days. Nothing here makes a query: `services.day_zone` keeps it up to date."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

from django.conf import settings

from common import clock
from games.turns import LONGEST_DAY, Turns

GRACE = timedelta(minutes=30)
LONGEST_LIVE = LONGEST_DAY + GRACE
DAY_FORMS = "A day is 'today' or a date such as 2026-12-25."

# It is replaced and never changed, so threads need no lock.
_followed: Turns | None = None


def follow(turns: Turns | None) -> None:
    global _followed
    _followed = turns


def _turns() -> Turns:
    return _followed or Turns(settings.DAY_ZONE)


def day_at(moment: datetime) -> date:
    """The day whose dailies can be begun at that moment."""
    return _turns().day_at(moment)


def today() -> date:
    return day_at(clock.now())


def opens_at(day: date) -> datetime:
    return _turns().opens_at(day)


def closes_at(day: date) -> datetime:
    """From here on, attempts can be finished but not begun."""
    return opens_at(day + timedelta(1))


def final_at(day: date) -> datetime:
    return closes_at(day) + GRACE


def parse_day(text: str, today: date) -> date | None:
    if text == "today":
        return today
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    return None
