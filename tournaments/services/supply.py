"""Certifies tournaments' deals. Only workers import this, since it starts the solver."""

import logging
import time
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Max

from common import clock
from common.errors import Refusal
from faceup_solver.verdict import Certificate, SolverFailed
from games.models import SeedKind
from games.services import solver_time, supply
from games.services.deals import store_certified
from games.services.solver_time import DEALS, Job
from tournaments.models import Result, Tournament
from tournaments.services import deals, locks

logger = logging.getLogger(__name__)

_BATCH = 25
_RUN_S = 5
_SOON = timedelta(minutes=1)
_FEW_AHEAD = 3


class _Demand(NamedTuple):
    """The most urgent sorts first."""

    due: datetime
    deals_ahead: int  # deals that the leader has still to begin
    tournament_id: str
    creator_id: str | None


def make_urgent() -> None:
    """Makes deals for tournaments about to run out, charged to their creators' solver time."""
    for demand in _demands():
        if demand.due < clock.now() + _SOON and demand.deals_ahead < _FEW_AHEAD:
            name, payer = (
                f"tournament {demand.tournament_id}",
                f"tournaments of {demand.creator_id}",
            )
            solver_time.run_later(Job(name, partial(_make_one_batch, demand), payer, DEALS))


def make_ahead() -> None:
    """Makes deals in advance for a few seconds, on the background queue."""
    ends_at = time.monotonic() + _RUN_S
    while time.monotonic() < ends_at and (demands := _demands()) and _make_batch(min(demands)):
        pass


def _demands() -> list[_Demand]:
    now = clock.now()
    waiting = Tournament.objects.filter(is_closed=False, awaits_deals=True)
    begun = Result.objects.filter(entrant__tournament__in=waiting)
    furthest = dict(begun.values_list("entrant__tournament").annotate(Max("number")))
    rows = waiting.values_list("pk", "creator", "starts_at").annotate(Count("deals"))
    return [
        _Demand(max(start, now), made - furthest.get(pk, 0), pk, creator)
        for pk, creator, start, made in rows
    ]


def _make_one_batch(demand: _Demand) -> None:
    """A player who still has no deal afterwards asks for another batch."""
    _make_batch(demand)


def _make_batch(demand: _Demand) -> bool:
    """False if the solver failed."""
    with suppress(Tournament.DoesNotExist, Refusal):  # it has been deleted meanwhile
        tournament = Tournament.objects.get(pk=demand.tournament_id)
        try:
            _store(tournament, _certify(tournament))
        except SolverFailed as error:
            logger.error("No deal was made for a tournament, and it will be tried again: %s", error)
            return False
    return True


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
    tournament = locks.exclusive(asked.id)
    if (tournament.game, tournament.difficulty) == (asked.game, asked.difficulty):
        for certificate in certificates[: deals.missing(tournament)]:
            deal = store_certified(tournament.rules, certificate, level=tournament.difficulty)
            deals.append(tournament, deal)
    if not deals.missing(tournament):
        Tournament.objects.filter(pk=tournament.pk).update(awaits_deals=False)
