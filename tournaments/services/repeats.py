"""A tournament that repeats is a round of a season, whose later rounds follow its edits."""

from collections.abc import Mapping
from typing import Any

from common.errors import invalid
from tournaments import recurrence
from tournaments.models import SHARED_TERMS, Every, Repeat, Season, Tournament
from tournaments.services import schedule

_TOO_LONG = {
    Every.DAY: "A tournament that repeats daily must end before the next begins.",
    Every.WEEKDAY: "A tournament that repeats each weekday lasts a day at most.",
    Every.WEEK: "A tournament that repeats weekly must end before the next begins.",
}


def save_with_season(tournament: Tournament, terms: Mapping[str, Any]) -> None:
    """Saves one that has yet to start, or is new. `terms` are those just set on it."""
    if terms.get("repeat") or ("repeat" in terms and tournament.season):
        _set_repeat(tournament, terms["repeat"])
    if tournament.season:
        _carry_forward(tournament.season, tournament, terms)
    tournament.save()


def require_no_overlap(season: Season) -> None:
    every = Every(season.every)
    if season.duration and season.duration > every.period:
        raise invalid("duration_s", _TOO_LONG[every])


def _set_repeat(tournament: Tournament, repeat: str | None) -> None:
    season = tournament.season
    if tournament.club_id is None:
        raise invalid("repeat", "Only a club's tournament can repeat.")
    if season is None:
        # It takes the tournament's id, by which calendars know the event.
        season = tournament.season = Season(
            id=tournament.id, games=[tournament.game], duration=tournament.duration
        )
    elif repeat is None and tournament.number == 1:
        tournament.season = None
        season.rounds.update(season=None)
        season.delete()
    elif repeat is None:
        season.round_count = tournament.number
    elif season.next_due_at is None:
        season.round_count = None
    if repeat:
        season.every = Repeat(repeat).every


def _carry_forward(season: Season, latest: Tournament, terms: Mapping[str, Any]) -> None:
    for name in SHARED_TERMS:
        setattr(season, name, getattr(latest, name))
    if "game" in terms and len(season.games) == 1:
        season.games = [latest.game]
    if "duration_s" in terms:
        season.duration = latest.duration
    require_no_overlap(season)
    if latest.number == 1 or latest.starts_at < season.starts_at:
        season.starts_at = latest.starts_at
    start = recurrence.Start(latest.starts_at, latest.local_start)
    latest.ends_at = recurrence.end_of(season, start)
    length = latest.ends_at - latest.starts_at
    latest.cut_short_by = (season.duration or length) - length
    schedule.plan_after(season, latest)
    season.ends_at = recurrence.planned_end(season) if season.next_due_at else latest.ends_at
    season.save()
