"""A club's tournaments, as a feed that calendars subscribe to."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import takewhile

from icalendar import Calendar, Event

from clubs.models import Club
from games.offer import offered
from tournaments.models import Tournament
from tournaments.recurrence import Start, starts_after

_LOOKS_BACK = timedelta(days=30)
_LOOKS_AHEAD = timedelta(weeks=8)
_REFRESH = timedelta(hours=1)


def feed(club: Club, site: str, now: datetime) -> bytes:
    """Repeats are spelt out in UTC, so no calendar can read a clock change differently."""
    calendar = Calendar()
    calendar.add("prodid", "-//FaceUp//Club tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add("name", club.name)
    calendar.add("x-wr-calname", club.name)
    calendar.add("refresh-interval", _REFRESH, parameters={"VALUE": "DURATION"})
    for tournament in club.tournaments.filter(ends_at__gt=now - _LOOKS_BACK).order_by("starts_at"):
        start = Start(tournament.starts_at, tournament.local_start)
        event = _event(tournament, start, f"{site}/tournaments/{tournament.id}", now)
        event.add("status", "CANCELLED" if tournament.cancelled_at else "CONFIRMED")
        calendar.add_component(event)
        for start in _coming(tournament, now):
            calendar.add_component(_event(tournament, start, f"{site}/clubs/{club.id}", now))
    return bytes(calendar.to_ical())


def _coming(tournament: Tournament, now: datetime) -> Iterator[Start]:
    if tournament.awaits_sequel and tournament.game in offered():
        yield from takewhile(lambda start: start.at < now + _LOOKS_AHEAD, starts_after(tournament))


def _event(tournament: Tournament, start: Start, url: str, now: datetime) -> Event:
    count, event = tournament.deal_count, Event()
    # A repeat keeps its identity when it becomes a tournament of its own.
    event.add("uid", f"{tournament.series}-{start.at:%Y%m%dT%H%M%S}@faceup")
    event.add("dtstamp", now)
    event.add("dtstart", start.at)
    event.add("dtend", start.at + tournament.duration)
    event.add("summary", tournament.name)
    event.add("description", f"{tournament.rules.name}, {count} deal{'s' * (count > 1)}.\n{url}")
    event.add("url", url)
    return event
