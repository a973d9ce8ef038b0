"""Creates the next tournament (the sequel) of every repeating series, the site's own included.

One that nobody has entered is a single row, with no deals.
"""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q

from clubs.services import locks as club_locks
from common import clock
from games.models import League
from games.offer import offered
from leaderboards.scoring import Metric
from tournaments import news, selectors
from tournaments.models import FURTHEST_START, Repeat, Tournament
from tournaments.recurrence import sequels, set_end, start_at
from tournaments.services import deals, locks

_INHERITED = (
    *("name", "name_locked", "game", "deal_count", "difficulty", "metric", "league"),
    *("club_id", "creator_id", "is_listed", "repeat", "time_zone", "series", "revision"),
)


class _ListedSeries(NamedTuple):
    name: str
    repeat: Repeat
    at: time  # UTC, and on a Monday if it is weekly
    duration: timedelta
    deal_count: int


_SPRINT = _ListedSeries("Daily Sprint", Repeat.DAILY, time(19), timedelta(minutes=20), 3)
_LISTED = (
    _SPRINT,
    _ListedSeries("Weekly Open", Repeat.WEEKLY, time(0), timedelta(days=7), 7),
)
_LISTED_BY_SERIES_ID = {
    f"site-{series_terms.repeat}-{league}": (series_terms, league)
    for series_terms in _LISTED
    for league in League
}

LISTED_NAMES = [series_terms.name for series_terms in _LISTED]


def catch_up() -> None:
    """Creates the sequels that are due. Views call it too, so a dead worker delays none."""
    _start_listed_series()
    _replace_withdrawn_games()
    is_due = Q(starts_at__lte=clock.now()) | Q(cancelled_at__isnull=False)
    # A club's series pauses while its game is not offered, and the site's while it is off.
    goes_on = Q(series__in=list(_wanted_series())) | Q(is_listed=False, game__in=list(offered()))
    due = Tournament.objects.filter(is_due, goes_on, awaits_sequel=True)
    # After an outage, one that is already on needs a sequel in its turn.
    while found := list(due.values_list("pk", "creator", "club")):
        for pk, creator_id, club_id in found:
            with transaction.atomic():
                # The sequel will refer to both, so neither may be deleted meanwhile.
                if creator_id:
                    club_locks.player(creator_id)
                if club_id:
                    club_locks.club(club_id)
                unchanged = due.filter(pk=pk, creator=creator_id)
                if latest := unchanged.select_for_update(no_key=True).first():
                    latest.awaits_sequel = False
                    latest.save(update_fields=["awaits_sequel"])
                    _add_sequel(latest)


def _wanted_series() -> dict[str, tuple[_ListedSeries, League]]:
    return {
        series: (series_terms, league)
        for series, (series_terms, league) in _LISTED_BY_SERIES_ID.items()
        if settings.DAILY_SPRINT or series_terms is not _SPRINT
    }


def _start_listed_series() -> None:
    latest = Tournament.objects.filter(awaits_sequel=True, series__in=list(_LISTED_BY_SERIES_ID))
    begun, today = set(latest.values_list("series", flat=True)), clock.now().date()
    for series, (series_terms, league) in _wanted_series().items():
        if series not in begun:
            # If two processes do this at once, a unique constraint lets only one succeed.
            with suppress(IntegrityError), transaction.atomic():
                _add_sequel(_predecessor_of_first(series_terms, league, series, today))


def _replace_withdrawn_games() -> None:
    """In those of the site's own that were scheduled earlier, and that nobody has entered."""
    unentered = Tournament.objects.filter(
        selectors.unfinished(clock.now()), is_listed=True, entrants=None
    )
    stale = unentered.exclude(game__in=list(offered()))
    for pk in stale.values_list("pk", flat=True):
        with transaction.atomic():
            tournament = locks.exclusive(pk)
            if stale.filter(pk=pk).exists():
                deals.keep_first(tournament, 0)
                stale.filter(pk=pk).update(
                    game=_next_game_in_rotation(tournament), awaits_deals=False
                )
                news.changed(pk)


def _predecessor_of_first(
    series_terms: _ListedSeries, league: League, series: str, today: date
) -> Tournament:
    last_monday = today - timedelta(days=today.weekday() + 7)
    start = start_at(datetime.combine(last_monday, series_terms.at, UTC), "UTC")
    return Tournament(
        name=series_terms.name,
        deal_count=series_terms.deal_count,
        metric=Metric.TIME,
        league=league,
        is_listed=True,
        repeat=series_terms.repeat,
        series=series,
        starts_at=start.at,
        ends_at=start.at + series_terms.duration,
        local_start=start.local,
    )


def _add_sequel(latest: Tournament) -> None:
    now = clock.now()
    number, start, _ = next(each for each in sequels(latest) if each.ends_at > now)
    if start.at > now + FURTHEST_START:
        return  # a year of them has been cancelled
    sequel = Tournament(
        **{name: getattr(latest, name) for name in _INHERITED},
        number=number,
        starts_at=start.at,
        local_start=start.local,
        awaits_sequel=True,
    )
    set_end(sequel, latest.duration)
    if sequel.is_listed:
        sequel.game = _next_game_in_rotation(sequel)
    sequel.save()


def _next_game_in_rotation(tournament: Tournament) -> str:
    games = list(offered())
    turn = tournament.starts_at.toordinal() // Repeat(tournament.repeat).period.days
    return games[turn % len(games)]
