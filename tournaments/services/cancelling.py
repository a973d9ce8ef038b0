"""Cancelling a tournament, and ending a season before its time."""

from django.db import transaction
from django.db.models import Max

from accounts.models import Player
from clubs.models import Club
from common import clock
from tournaments import news
from tournaments.models import Phase, Season, Tournament
from tournaments.season_selectors import not_over
from tournaments.services import deals, locks, organising, results, schedule


def cancel(player: Player, tournament_id: str, *, with_series: bool = False) -> None:
    """Safe to repeat. What was played stays to be seen."""
    with transaction.atomic():
        _cancel(organising.require_manager(player, tournament_id), with_series)
    results.close(tournament_id)
    schedule.catch_up()


@transaction.atomic
def cancel_as_staff(tournament_id: str) -> None:
    """A club's season ends with it. The site's own go on."""
    if tournament := Tournament.objects.filter(pk=tournament_id).first():
        _cancel(tournament, with_series=not tournament.is_listed)


def cancel_all(club: Club) -> None:
    """Needs the club locked, as it is being deleted."""
    now = clock.now()
    club.seasons.filter(not_over(now)).update(cancelled_at=now, ends_at=now)
    club.seasons.update(next_due_at=None)
    for pk in locks.all_of(club.tournaments.filter(is_closed=False)):
        _stop(locks.exclusive(pk))


def end_season(season: Season) -> None:
    """A round that is on plays out, and is the last. The season is locked, and is not over."""
    for pk in locks.all_of(season.rounds.filter(is_closed=False)):
        if (each := locks.exclusive(pk)).phase(clock.now()) is Phase.SCHEDULED:
            _stop(each)
    now = clock.now()
    last_end = season.rounds.filter(cancelled_at=None).aggregate(at=Max("ends_at"))["at"]
    season.next_due_at, season.ends_at = None, max(now, last_end or now)
    season.cancelled_at = None if last_end else now
    season.save(update_fields=["next_due_at", "ends_at", "cancelled_at"])


def cancel_season(season: Season) -> None:
    """Nobody wins it. The season is locked, and is not over."""
    for pk in locks.all_of(season.rounds.filter(is_closed=False)):
        _stop(locks.exclusive(pk))
    season.next_due_at = None
    season.ends_at = season.cancelled_at = clock.now()
    season.save(update_fields=["next_due_at", "ends_at", "cancelled_at"])


def _cancel(asked: Tournament, with_series: bool) -> None:
    season = locks.season_of(asked)
    if season:
        locks.all_of(season.rounds.filter(is_closed=False))
    tournament, now = locks.exclusive(asked.pk), clock.now()
    if tournament.phase(now) is Phase.FINISHED:
        raise results.already_over(tournament)
    _stop(tournament)
    if season is None or season.is_over(now):
        return
    has_more = season.next_due_at or season.rounds.filter(starts_at__gt=now, cancelled_at=None)
    if with_series or not has_more:
        end_season(season)
    elif season.next_due_at and tournament.number == season.next_number - 1:
        season.next_due_at = min(now, season.next_due_at)
        season.save(update_fields=["next_due_at"])
    elif season.next_due_at is None:
        season.ends_at = season.rounds.filter(cancelled_at=None).latest("ends_at").ends_at
        season.save(update_fields=["ends_at"])


def _stop(tournament: Tournament) -> None:
    """The caller holds its exclusive lock. The next request that reads it closes it."""
    now = clock.now()
    if tournament.is_over(now):
        return
    tournament.cancelled_at, tournament.awaits_deals = now, False
    # The games end in the same commit that opens their deals to hints.
    results.expire_games(tournament)
    deals.keep_live_until(tournament, now)
    # Save only once. A second update would lock the creator's row too, against the lock order.
    tournament.save(update_fields=["cancelled_at", "awaits_deals"])
    news.changed(tournament.id)
