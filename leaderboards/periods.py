"""A period is named as in URLs: 2026-12-25, 2026-W52, 2026-12 or all."""

import re
from contextlib import suppress
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from common.errors import Code, Refusal
from games.calendar import parse_day


class Span(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


class Period(NamedTuple):
    span: Span
    name: str
    first_day: date
    last_day: date

    def before(self) -> "Period | None":
        if self.first_day == date.min:
            return None
        return period_around(self.first_day - timedelta(1), self.span)

    def after(self, today: date) -> "Period | None":
        if self.last_day >= today:
            return None
        return period_around(self.last_day + timedelta(1), self.span)


def period_around(day: date, span: Span) -> Period:
    match span:
        case Span.DAY:
            return Period(span, day.isoformat(), day, day)
        case Span.WEEK:
            year, week, weekday = day.isocalendar()
            monday = day - timedelta(weekday - 1)
            return Period(span, f"{year:04}-W{week:02}", monday, monday + timedelta(6))
        case Span.MONTH:
            first = day.replace(day=1)
            last = (first + timedelta(31)).replace(day=1) - timedelta(1)
            return Period(span, first.isoformat()[:7], first, last)
        case Span.ALL:
            return Period(span, "all", date.min, date.max)


def parse_period(text: str, today: date) -> Period:
    period = None
    with suppress(ValueError, OverflowError):
        if day := parse_day(text, today):
            period = period_around(day, Span.DAY)
        elif match := re.fullmatch(r"([0-9]{4})-[Ww]([0-9]{2})", text):
            period = period_around(date.fromisocalendar(int(match[1]), int(match[2]), 1), Span.WEEK)
        elif match := re.fullmatch(r"([0-9]{4})-([0-9]{2})", text):
            period = period_around(date(int(match[1]), int(match[2]), 1), Span.MONTH)
        elif text == "all":
            period = period_around(today, Span.ALL)
    if period is None:
        forms = "today, a date (2026-12-25), a week (2026-W52), a month (2026-12) or all"
        raise Refusal(Code.NOT_FOUND, f"A period is {forms}.")
    if period.first_day > today:
        raise Refusal(Code.NOT_FOUND, f"{period.name} has not begun. The latest day is {today}.")
    return period
