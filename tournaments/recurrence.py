"""When a season's rounds come: at the same local time, across daylight saving changes."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from games.offer import offered
from tournaments.models import Every, Season

_SATURDAY = 5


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


def is_day_off(season: Season, local_start: str) -> bool:
    is_weekend = datetime.fromisoformat(local_start).weekday() >= _SATURDAY
    return is_weekend and season.every == Every.WEEKDAY


def start_after(season: Season, local_start: str) -> Start:
    """Of the round that follows one at this local time."""
    local = datetime.fromisoformat(local_start) + Every(season.every).period
    while is_day_off(season, local.isoformat()):
        local += timedelta(days=1)
    return start_at(local, season.time_zone)


def first_start_from(season: Season, moment: datetime) -> Start:
    """The first time, from that moment on, at which one of its rounds would come."""
    local, week = datetime.fromisoformat(season.next_local_start), Every.WEEK.period
    # Whole weeks keep the day of the week. One more allows for the zone's offset.
    local += ((moment.replace(tzinfo=None) - local) // week - 1) * week
    start = start_at(local, season.time_zone)
    while start.at < moment:
        start = start_after(season, start.local)
    return start


def end_of(season: Season, start: Start) -> datetime:
    """A round that would overlap the next is cut short."""
    following = start_after(season, start.local).at
    return min(start.at + season.duration, following) if season.duration else following


def games_of(season: Season) -> list[str]:
    """Those that the host offers at present. With none, the season rests."""
    return [game for game in season.games or offered() if game in offered()]


def game_of(season: Season, number: int) -> str:
    games: list[str] = games_of(season) or season.games
    return games[(number - 1) % len(games)]


class Round(NamedTuple):
    number: int
    starts_at: datetime
    ends_at: datetime
    local_start: str
    game: str


def planned(season: Season) -> Iterator[Round]:
    """The rounds that are not yet tournaments. They never run out if the season has no end."""
    start = start_at(datetime.fromisoformat(season.next_local_start), season.time_zone)
    if season.next_number == 1:
        start = start._replace(at=season.starts_at)
    for number in count(season.next_number):
        if season.next_due_at is None or number > (season.round_count or number):
            return
        yield Round(number, start.at, end_of(season, start), start.local, game_of(season, number))
        start = start_after(season, start.local)


def planned_end(season: Season) -> datetime | None:
    """Of the last round that is planned, if there is a last."""
    if season.round_count is None:
        return None
    return max((each.ends_at for each in planned(season)), default=None)
