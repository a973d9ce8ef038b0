"""Makes each season's next round as the one before it starts, for the site's own seasons too.

A round that nobody has played is a single row, with no deals. One that fell wholly within an
outage is never made, and its number is skipped.
"""

from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import transaction

from clubs.services import locks as club_locks
from common import clock
from games.models import League
from games.offer import offered
from leaderboards.scoring import Metric
from tournaments import news, recurrence, selectors
from tournaments.models import FURTHEST_START, SHARED_TERMS, Repeat, Season, Tournament
from tournaments.services import deals, locks


class _ListedTerms(NamedTuple):
    name: str
    repeat: Repeat
    at: time  # UTC, and on a Monday if it is weekly
    duration: timedelta
    deal_count: int


_SPRINT = _ListedTerms("Daily Sprint", Repeat.DAILY, time(19), timedelta(minutes=20), 3)
_LISTED = (_SPRINT, _ListedTerms("Weekly Open", Repeat.WEEKLY, time(0), timedelta(days=7), 7))
_LISTED_BY_ID = {
    f"site-{terms.repeat}-{league}": (terms, league) for terms in _LISTED for league in League
}
_SPRINT_IDS = {pk for pk, (terms, _) in _LISTED_BY_ID.items() if terms is _SPRINT}

LISTED_NAMES = [terms.name for terms in _LISTED]


def catch_up() -> None:
    """Makes the rounds that are due. Views call it too, so a dead worker delays none."""
    _start_listed_seasons()
    _replace_withdrawn_games()
    for season in Season.objects.filter(next_due_at__lte=clock.now()):
        advance(season)


def advance(season: Season) -> None:
    """Outside any transaction. Makes this season's rounds that are due."""
    if not _is_due(season):
        return
    with transaction.atomic():
        # A round will refer to its creator, who must not be deleted meanwhile.
        if season.creator_id:
            club_locks.player(season.creator_id)
        locked = locks.season(season)
        if locked and locked.creator_id in (season.creator_id, None):
            add_due_rounds(locked)


def add_due_rounds(season: Season) -> None:
    """The caller has locked the season and its creator, or has just created it."""
    now = clock.now()
    # After an outage, one that is already on is followed by another.
    while _is_due(season):
        coming = next((each for each in recurrence.planned(season) if each.ends_at > now), None)
        if coming is None:
            season.next_due_at = None
        elif coming.number > 1 and coming.starts_at > now + FURTHEST_START:
            season.next_due_at = coming.starts_at - FURTHEST_START  # a year of them is cancelled
        else:
            latest = round_of(season, coming)
            latest.save()
            plan_after(season, latest)
    season.save(update_fields=["next_number", "next_local_start", "next_due_at"])


def round_of(season: Season, planned: recurrence.Round) -> Tournament:
    """Unsaved."""
    length = planned.ends_at - planned.starts_at
    return Tournament(
        **{name: getattr(season, name) for name in SHARED_TERMS},
        **planned._asdict(),
        season=season,
        is_listed=season.club_id is None,
        cut_short_by=(season.duration or length) - length,
    )


def plan_after(season: Season, latest: Tournament) -> None:
    season.next_number = latest.number + 1
    season.next_local_start = recurrence.start_after(season, latest.local_start).local
    season.next_due_at = None if latest.number == season.round_count else latest.starts_at


def _is_due(season: Season) -> bool:
    """A season rests while the host has withdrawn its games, or has switched it off."""
    now = clock.now()
    if season.next_due_at is None or now < season.next_due_at:
        return False
    if season.pk in _SPRINT_IDS:
        return bool(settings.DAILY_SPRINT)
    return bool(recurrence.games_of(season)) or season.is_over(now)


def _start_listed_seasons() -> None:
    if Season.objects.filter(pk__in=list(_LISTED_BY_ID)).count() == len(_LISTED_BY_ID):
        return
    now = clock.now()
    monday = now.date() - timedelta(days=now.weekday())
    seasons = []
    for pk, (terms, league) in _LISTED_BY_ID.items():
        start = recurrence.start_at(datetime.combine(monday, terms.at, UTC), "UTC")
        seasons.append(
            Season(
                id=pk,
                name=terms.name,
                league=league,
                every=terms.repeat.every,
                deal_count=terms.deal_count,
                metric=Metric.TIME,
                duration=terms.duration,
                starts_at=start.at,
                next_local_start=start.local,
                next_due_at=now,
            )
        )
    # Another process may be doing the same.
    Season.objects.bulk_create(seasons, ignore_conflicts=True)


def _replace_withdrawn_games() -> None:
    """In rounds that were scheduled earlier, and that nobody has entered."""
    unentered = Tournament.objects.filter(
        selectors.unfinished(clock.now()), season__isnull=False, entrants=None
    )
    stale = unentered.exclude(game__in=list(offered()))
    for each in stale.select_related("season"):
        assert each.season
        if not recurrence.games_of(each.season):
            continue
        with transaction.atomic():
            tournament = locks.exclusive(each.pk)
            if stale.filter(pk=each.pk).exists():
                deals.keep_first(tournament, 0)
                game = recurrence.game_of(each.season, each.number)
                stale.filter(pk=each.pk).update(game=game, awaits_deals=False)
                news.changed(each.pk)
