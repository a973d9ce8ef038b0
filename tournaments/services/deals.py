"""A tournament's deals, which are made only once somebody has entered it."""

from datetime import datetime

from django.db import transaction

from common import clock
from common.http.ratelimit import is_first_caller
from common.messaging.tasks import enqueue
from games.models import Deal
from games.services import reserve
from games.services.deals import set_live_until
from tournaments.models import Tournament
from tournaments.services import locks


def request_missing(tournament: Tournament) -> None:
    """Asks workers to make the tournament's missing deals."""
    if not tournament.awaits_deals and missing(tournament):
        Tournament.objects.filter(pk=tournament.pk).update(awaits_deals=True)
        _wake_worker()


def _wake_worker() -> None:
    """Waiting players ask each second, so old tasks expire rather than queue ahead of hints."""
    enqueue("tournaments.make_deals", expires_s=2)


def missing(tournament: Tournament) -> int:
    return (
        0 if tournament.is_over(clock.now()) else tournament.deal_count - tournament.deals.count()
    )


def append(tournament: Tournament, deal: Deal) -> None:
    """The caller holds the tournament's exclusive lock."""
    set_live_until(deal, tournament.ends_at)
    tournament.deals.create(number=tournament.deals.count() + 1, deal=deal)


def keep_live_until(tournament: Tournament, moment: datetime | None) -> None:
    Deal.objects.filter(in_tournament__tournament=tournament).update(live_until=moment)


def keep_first(tournament: Tournament, count: int) -> None:
    """Drops all but the first `count` deals. Call it only before the start."""
    keep_live_until(tournament, None)
    tournament.deals.filter(number__gt=count).delete()


def numbered(tournament: Tournament, number: int) -> Deal | None:
    found = Deal.objects.filter(in_tournament__tournament=tournament, in_tournament__number=number)
    return found.first()


def wait_for(tournament: Tournament, number: int) -> None:
    """Outside any transaction. With no worker, a spare deal from the races' reserve will do."""
    if is_first_caller(f"tournament-deals:{tournament.id}", within_s=1):
        request_missing(tournament)
        _wake_worker()
    if not tournament.difficulty and reserve.has_for_race(tournament.rules, is_rated=False):
        with transaction.atomic():
            locked = locks.exclusive(tournament.id)
            lacks_it = missing(locked) and not numbered(locked, number)
            if lacks_it and (spare := reserve.take_for_race(locked.rules, is_rated=False)):
                append(locked, spare)
    reserve.wait_briefly_for("Your next deal", lambda: numbered(tournament, number))
