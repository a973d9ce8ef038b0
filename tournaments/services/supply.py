"""Certifies tournaments' deals. Only workers import this, since it starts the solver."""

import logging
from contextlib import suppress

from django.db import transaction
from django.db.models import Count, Max

from common import clock
from common.errors import Refusal
from faceup_solver.verdict import Certificate, SolverFailed
from games.models import SeedKind
from games.services import supply
from games.services.deals import store_certified
from tournaments.models import Result, Tournament
from tournaments.services import deals, locks

logger = logging.getLogger(__name__)

_BATCH = 25


def make_some() -> None:
    """One short turn, since hints share this queue. It calls for the next itself."""
    if tournament := _neediest():
        try:
            certificates = _certify(tournament)
        except SolverFailed as error:
            logger.error("No deal was made for a tournament, and it will be tried again: %s", error)
            return
        with suppress(Refusal):  # it has been deleted meanwhile
            _store(tournament, certificates)
        deals.wake_worker()


def _neediest() -> Tournament | None:
    """Those that are on come first, and of them the one whose leader has the fewest in hand."""
    now = clock.now()
    waiting = Tournament.objects.filter(is_closed=False, awaits_deals=True)
    candidates = list(waiting.annotate(made=Count("deals")))
    begun = Result.objects.filter(entrant__tournament__in=candidates)
    furthest = dict(begun.values_list("entrant__tournament").annotate(Max("number")))
    return min(
        candidates,
        key=lambda each: (max(each.starts_at, now), each.made - furthest.get(each.pk, 0)),
        default=None,
    )


def _certify(tournament: Tournament) -> list[Certificate]:
    if not (missing := deals.missing(tournament)):
        return []
    if tournament.difficulty:
        found = supply.certify_at_level(tournament.rules, tournament.difficulty)
        return [found] if found else []
    return supply.certify(tournament.rules, SeedKind.SECRET, min(missing, _BATCH))


@transaction.atomic
def _store(asked: Tournament, certificates: list[Certificate]) -> None:
    """It may have been edited, or served by another worker, during the search."""
    tournament = locks.alone(asked.id)
    if (tournament.game, tournament.difficulty) == (asked.game, asked.difficulty):
        for certificate in certificates[: deals.missing(tournament)]:
            deal = store_certified(tournament.rules, certificate, level=tournament.difficulty)
            deals.append(tournament, deal)
    if not deals.missing(tournament):
        Tournament.objects.filter(pk=tournament.pk).update(awaits_deals=False)
