"""The server's clock, in whole milliseconds, so that stored and reported times agree."""

from datetime import UTC, date, datetime, timedelta
from typing import NewType

IsoTime = NewType("IsoTime", str)
IsoDate = NewType("IsoDate", str)


def now() -> datetime:
    moment = datetime.now(UTC)
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


def ms_between(start: datetime, end: datetime) -> int:
    # Never negative, even if the machine's clock is set back.
    return max(0, (end - start) // timedelta(milliseconds=1))


def stopwatch(ms: int) -> str:
    """In whole seconds: 1:01, or 1:00:01."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def iso(moment: datetime) -> IsoTime:
    return IsoTime(moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"))


def iso_date(day: date) -> IsoDate:
    return IsoDate(day.isoformat())
