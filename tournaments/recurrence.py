"""When a repeating tournament comes round: at the same time on the wall, whatever the clocks do."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tournaments.models import Repeat, Tournament


class Start(NamedTuple):
    at: datetime
    local: str  # ISO 8601, with no offset


def start_at(moment: datetime, time_zone: str) -> Start:
    """A time with no offset is on that zone's wall clocks.

    One that they skip comes an hour later, and one that they show twice comes the first time.
    """
    zone = ZoneInfo(time_zone)
    local = moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
    return Start(local.astimezone(UTC), local.replace(tzinfo=None).isoformat())


def starts_after(tournament: Tournament) -> Iterator[Start]:
    first, period = datetime.fromisoformat(tournament.local_start), Repeat(tournament.repeat).period
    return (start_at(first + turn * period, tournament.time_zone) for turn in count(1))
