"""Certifies tournaments' deals. Only workers import this, since it starts the solver."""

import logging
import time
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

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
_TURN_S = 5
_SOON = timedelta(minutes=1)
_FEW_IN_HAND = 3


class _Need(NamedTuple):
    """The most urgent sorts first."""

    due: datetime
    in_hand: int  # deals that the leader has still to begin
    tournament_id: str


def make_for_the_waiting() -> None:
    """One batch, and only if somebody is about to need it, since hints share this queue."""
    need = _greatest_need()
    if need and need.due < clock.now() + _SOON and need.in_hand < _FEW_IN_HAND:
        _make_batch(need)


def make_ahead() -> None:
    """One turn on the queue that nobody waits for."""
    ends_at = time.monotonic() + _TURN_S
    while time.monotonic() < ends_at and (need := _greatest_need()) and _make_batch(need):
        pass


def _greatest_need() -> _Need | None:
    now = clock.now()
    waiting = Tournament.objects.filter(is_closed=False, awaits_deals=True)
    begun = Result.objects.filter(entrant__tournament__in=waiting)
    furthest = dict(begun.values_list("entrant__tournament").annotate(Max("number")))
    rows = waiting.values_list("pk", "starts_at").annotate(Count("deals"))
    needs = (_Need(max(start, now), made - furthest.get(pk, 0), pk) for pk, start, made in rows)
    return min(needs, default=None)


def _make_batch(need: _Need) -> bool:
    """False if the solver failed."""
    with suppress(Tournament.DoesNotExist, Refusal):  # it has been deleted meanwhile
        tournament = Tournament.objects.get(pk=need.tournament_id)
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
    tournament = locks.alone(asked.id)
    if (tournament.game, tournament.difficulty) == (asked.game, asked.difficulty):
        for certificate in certificates[: deals.missing(tournament)]:
            deal = store_certified(tournament.rules, certificate, level=tournament.difficulty)
            deals.append(tournament, deal)
    if not deals.missing(tournament):
        Tournament.objects.filter(pk=tournament.pk).update(awaits_deals=False)
