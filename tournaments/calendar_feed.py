"""A club's tournaments, as a feed that calendars subscribe to (RFC 5545)."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice

from django.utils.translation import gettext, ngettext
from icalendar import Calendar, Event, Timezone, TimezoneStandard, vText

from accounts.text import isolated
from clubs.models import Club
from tournaments.models import Tournament
from tournaments.recurrence import games_of, planned
from tournaments.services.schedule import round_of

_LOOKS_BACK = timedelta(days=30)
_LOOKS_AHEAD = timedelta(weeks=8)  # in a season with no end
_MOST_PLANNED = 70  # of each season: a quarter of weekdays
_EVENING = timedelta(hours=4)
_REFRESH = timedelta(hours=1)


class _Name(vText):
    """One line, as it was typed. The library would take a backslash and an N for a line break."""

    def to_ical(self) -> bytes:
        return re.sub(r"[\\;,]", r"\\\g<0>", self).encode()


def feed(club: Club, site: str, now: datetime) -> bytes:
    """Repeats are spelt out in UTC, so no calendar can read a clock change differently."""
    calendar = Calendar()
    calendar.add("prodid", "-//FaceUp//Club tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add("name", _Name(club.name))
    calendar.add("x-wr-calname", _Name(club.name))
    calendar.add("refresh-interval", _REFRESH, parameters={"VALUE": "DURATION"})
    calendar.add_component(_utc())
    for tournament in club.tournaments.filter(ends_at__gt=now - _LOOKS_BACK).order_by("starts_at"):
        calendar.add_component(_event(tournament, f"{site}/tournaments/{tournament.id}", now))
    for tournament in _planned_rounds(club, now):
        calendar.add_component(_event(tournament, f"{site}/seasons/{tournament.season_id}", now))
    return bytes(calendar.to_ical())


def _utc() -> Timezone:
    """A calendar must have a component, even when it has no event."""
    zone, always = Timezone(tzid="UTC"), TimezoneStandard()
    always.DTSTART = datetime.fromisoformat("1970-01-01T00:00")
    always.TZOFFSETFROM = always.TZOFFSETTO = timedelta(0)
    zone.add_component(always)
    return zone


def _planned_rounds(club: Club, now: datetime) -> Iterator[Tournament]:
    for season in filter(games_of, club.seasons.exclude(next_due_at=None)):
        for each in islice(planned(season), _MOST_PLANNED):
            if season.ends_at or each.starts_at < now + _LOOKS_AHEAD:
                yield round_of(season, each)


def _title(tournament: Tournament) -> str:
    if tournament.is_round:
        values = {"season": isolated(tournament.name), "number": tournament.number}
        return gettext("%(season)s, round %(number)d") % values
    return tournament.name


def _event(tournament: Tournament, url: str, now: datetime) -> Event:
    count, event = tournament.deal_count, Event()
    is_cancelled = tournament.cancelled_at is not None
    # It keeps its identity when it moves, and when a repeat becomes a tournament of its own.
    event.add("uid", f"{tournament.season_id or tournament.id}-{tournament.number}@faceup")
    event.add("sequence", tournament.revision + is_cancelled)
    event.add("status", "CANCELLED" if is_cancelled else "CONFIRMED")
    event.add("dtstamp", now)
    event.add("dtstart", tournament.starts_at)
    event.add("dtend", tournament.ends_at)
    event.add("summary", _Name(_title(tournament)))
    # Or a round that is open all day would leave its members no time for meetings.
    event.add("transp", "TRANSPARENT" if tournament.duration > _EVENING else "OPAQUE")
    deals = ngettext("%(game)s, %(count)d deal.", "%(game)s, %(count)d deals.", count)
    event.add("description", deals % {"game": tournament.rules.name, "count": count} + f"\n{url}")
    event.add("url", url)
    return event
