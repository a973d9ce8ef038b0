"""The daily's days, which are UTC days everywhere."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from common import clock

GRACE = timedelta(minutes=30)
LONGEST_LIVE = timedelta(days=1) + GRACE
DAY_FORMS = "A day is 'today' or a date such as 2026-12-25."


def day_at(moment: datetime) -> date:
    """The day whose dailies can be begun at that moment."""
    return moment.astimezone(UTC).date()


def today() -> date:
    return day_at(clock.now())


def opens_at(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def closes_at(day: date) -> datetime:
    """From here on, attempts can be finished but not begun."""
    return opens_at(day) + timedelta(days=1)


def final_at(day: date) -> datetime:
    return closes_at(day) + GRACE


def parse_day(text: str, today: date) -> date | None:
    if text == "today":
        return today
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    return None
