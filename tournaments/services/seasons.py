"""Creating a club's season, ending it, and starting the next."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services import players
from clubs.selectors import membership_of
from clubs.services import locks as club_locks
from common import clock
from common.errors import Code, Refusal, invalid
from games.models import League
from games.offer import require_offered
from tournaments import limits, recurrence, season_selectors
from tournaments.models import SHARED_TERMS, Phase, Season
from tournaments.services import cancelling, locks, organising, repeats, results, schedule

_OWN_TERMS = ("games", "every", "round_count", "counted", "duration")


def up_to_date(viewer: Player | None, season_id: str) -> Season:
    """As the viewer may see it, with its next round made and those that have ended closed."""
    season = season_selectors.season_for(viewer, season_id)
    if season.next_due_at and season.next_due_at <= clock.now():
        schedule.advance(season)
        season = season_selectors.season_for(viewer, season_id)
    return settled(season)


def settled(season: Season) -> Season:
    """Outside any transaction. Closes its rounds that have ended, so that its table has them."""
    for each in season.rounds.filter(is_closed=False, ends_at__lte=clock.now()):
        results.close(each.pk)
    return season


def outline(terms: Mapping[str, Any]) -> Season:
    """Its rounds' terms and times, checked and unsaved. `terms` are a NewSeason."""
    if (terms["counted"] or 0) > terms["rounds"]:
        raise invalid("counted", _("A season cannot count more rounds than it has."))
    for game in terms["games"]:
        require_offered(game)
    season = Season(
        games=terms["games"],
        every=terms["every"],
        round_count=terms["rounds"],
        counted=terms["counted"],
        deal_count=terms["deals"],
        metric=terms["by"],
        duration=timedelta(seconds=terms["duration_s"]) if terms["duration_s"] else None,
        time_zone=terms["time_zone"] or "UTC",
    )
    repeats.require_no_overlap(season)
    start = organising.checked_start(terms["starts_at"], terms["time_zone"], season.time_zone)
    if recurrence.is_day_off(season, start.local):
        start = recurrence.start_after(season, start.local)
    _plan_from(season, start)
    return season


@transaction.atomic
def create(creator: Player, club_id: str, terms: Mapping[str, Any], address: str) -> Season:
    players.lock(creator.id)
    club_locks.club(club_id)
    club, season = membership_of(creator, club_id).club, outline(terms)
    season.club, season.creator = club, creator
    season.name = organising.new_name_in_club(terms["name"], club_id)
    season.league = terms["league"] or League.of_player(creator)
    return _begin(season, creator, address)


def start_next(player: Player, season_id: str, address: str) -> tuple[Season, bool]:
    """On the same terms, at its usual time. Returns it, and whether it is new."""
    schedule.advance(season_selectors.season_for(player, season_id))
    return _start_next(player, season_id, address)


@transaction.atomic
def _start_next(player: Player, season_id: str, address: str) -> tuple[Season, bool]:
    players.lock(player.id)
    last = _managed_by(player, season_id)
    if successor := Season.objects.filter(previous=last).first():
        return successor, False
    now = clock.now()
    if last.next_due_at and not last.is_over(now):
        raise invalid("id", _("This season has rounds still to come. End it first."))
    assert last.ends_at
    season = Season(**{name: getattr(last, name) for name in (*SHARED_TERMS, *_OWN_TERMS)})
    season.previous, season.creator, season.revision = last, player, 0
    if not recurrence.games_of(season):
        require_offered(season.games[0])
    _plan_from(season, recurrence.first_start_from(last, max(now, last.ends_at)))
    return _begin(season, player, address), True


def end(player: Player, season_id: str) -> None:
    """Safe to repeat. Its table stands. One that has had no round is cancelled."""
    # A round whose time has come is on, even if nobody has looked yet.
    schedule.advance(season_selectors.season_for(player, season_id))
    with transaction.atomic():
        season = _managed_by(player, season_id)
        if not season.is_over(clock.now()):
            cancelling.end_season(season)


@transaction.atomic
def cancel(player: Player, season_id: str) -> None:
    """Safe to repeat."""
    _cancel(_managed_by(player, season_id))


@transaction.atomic
def cancel_as_staff(season: Season) -> None:
    if locked := locks.season(season):
        _cancel(locked)


@transaction.atomic
def rename_as_staff(season: Season, name: str, is_locked: bool, from_round: int = 1) -> None:
    locks.season(season)
    # The revision tells subscribed calendars of the change.
    renamed = {"name": name, "name_locked": is_locked, "revision": F("revision") + 1}
    Season.objects.filter(pk=season.pk).update(**renamed)
    rounds = season.rounds.filter(number__gte=from_round)
    rounds.filter(pk__in=locks.all_of(rounds)).update(**renamed)


def _cancel(season: Season) -> None:
    phase = season.phase(clock.now())
    if phase is Phase.FINISHED:
        raise Refusal(Code.TOURNAMENT_OVER, _("This season is over."))
    if phase is not Phase.CANCELLED:
        cancelling.cancel_season(season)


def _managed_by(player: Player, season_id: str) -> Season:
    """Returns the season, locked, if the player may manage it."""
    locks.season(season_selectors.season_for(player, season_id))
    season = season_selectors.season_for(player, season_id)
    if not season_selectors.can_manage(player.id, season):
        raise Refusal(Code.FORBIDDEN, _("Only its creator or a club's admin can manage a season."))
    return season


def _plan_from(season: Season, start: recurrence.Start) -> None:
    season.starts_at, season.next_local_start = start
    season.next_due_at = clock.now()
    season.ends_at = recurrence.planned_end(season)


def _begin(season: Season, creator: Player, address: str) -> Season:
    unfinished = Season.objects.filter(season_selectors.not_over(clock.now()), club=season.club)
    if unfinished.count() >= limits.MOST_OPEN_SEASONS:
        message = _("A club can have %(most)d seasons on or to come. End one, or wait for its end.")
        raise Refusal(Code.LIMIT_REACHED, message % {"most": limits.MOST_OPEN_SEASONS})
    first = schedule.round_of(season, next(recurrence.planned(season)))
    organising.require_room_for(first)
    organising.charge(first, creator, address)
    season.save()
    schedule.add_due_rounds(season)
    return season
