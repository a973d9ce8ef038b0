"""When a tournament repeats: at the same local time, across daylight saving changes."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import chain, count, islice, pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tournaments.models import Repeat, Tournament


class Start(NamedTuple):
    at: datetime
    local: str  # ISO 8601, with no offset


def start_at(moment: datetime, time_zone: str) -> Start:
    """A time with no offset is local to that zone.

    A time that daylight saving skips comes an hour later. An ambiguous time is the earlier one.
    """
    zone = ZoneInfo(time_zone)
    local = moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
    return Start(local.astimezone(UTC), local.replace(tzinfo=None).isoformat())


class Occurrence(NamedTuple):
    number: int  # in its series
    start: Start
    ends_at: datetime


def occurrences(tournament: Tournament, duration: timedelta) -> Iterator[Occurrence]:
    """This tournament and its repeats. One that would overlap the next is cut short."""
    own = Start(tournament.starts_at, tournament.local_start)
    if not tournament.repeat:
        yield Occurrence(tournament.number, own, own.at + duration)
        return
    first, period = datetime.fromisoformat(own.local), Repeat(tournament.repeat).period
    later = (start_at(first + turn * period, tournament.time_zone) for turn in count(1))
    for number, (start, following) in enumerate(pairwise(chain([own], later)), tournament.number):
        yield Occurrence(number, start, min(start.at + duration, following.at))


def sequels(tournament: Tournament) -> Iterator[Occurrence]:
    return islice(occurrences(tournament, tournament.duration), 1, None)


def set_end(tournament: Tournament, duration: timedelta) -> None:
    tournament.ends_at = next(occurrences(tournament, duration)).ends_at
    tournament.cut_short_by = tournament.starts_at + duration - tournament.ends_at
