"""What /healthz and /readyz find out."""

import logging
import math
import os
import time
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db import Error as DatabaseError
from redis import RedisError

from games import calendar
from games.models import Daily, Reserve, SeedKind
from games.offer import offered
from operations import schema, selectors, worker_health
from operations.models import Probe

logger = logging.getLogger(__name__)

MAX_TALLY_LAG = timedelta(minutes=2)
FIRST_DEALS_PATIENCE_S = 20
_WRITE_EVERY_S = 1
# More than a move writes, and random so that nothing compresses it.
_PROBE_BYTES = 32 * 1024

_tried_at, _has_worked = -math.inf, True
_is_migrated = False
_awaits_deals_until = -math.inf


def expect_first_deals() -> None:
    """For a process that runs its own workers: a script may start a game once it is healthy."""
    global _awaits_deals_until
    _awaits_deals_until = time.monotonic() + FIRST_DEALS_PATIENCE_S


def awaits_first_deals(now: datetime) -> bool:
    """False for good once they are ready, the solver has failed, or the wait has timed out."""
    global _awaits_deals_until
    if time.monotonic() >= _awaits_deals_until:
        return False
    stocked = set(Reserve.objects.values_list("deal__game", "seed_kind"))
    has_reserves = all((slug, kind) in stocked for slug in offered() for kind in SeedKind)
    with suppress(RedisError):
        if not (has_reserves and _has_dailies(now)) and not worker_health.solver_has_failed():
            return True
    _awaits_deals_until = -math.inf
    return False


def readiness(now: datetime) -> dict[str, bool]:
    """Each part, and whether it works. What cannot be asked without the database is left out."""
    parts = {"redis": selectors.queue_lengths() is not None} if settings.REDIS_URL else {}
    if parts.get("redis", True):
        parts |= worker_health.parts(now)
    try:
        parts["migrations"] = _has_all_migrations()
        if parts["migrations"]:
            parts["writes"] = can_write()
            parts["dailies"] = _has_dailies(now)
            parts["tally"] = selectors.tally_lag(now) < MAX_TALLY_LAG
    except DatabaseError:
        return {**parts, "database": False}
    return {**parts, "database": True}


def can_write() -> bool:
    """A full disk still answers reads. Writes at most once a second, however many ask.

    Raises if the database cannot even be read.
    """
    global _tried_at, _has_worked
    Probe.objects.exists()
    if time.monotonic() - _tried_at >= _WRITE_EVERY_S:
        _tried_at = time.monotonic()
        try:
            Probe.objects.bulk_create(
                [Probe(pk=1, filler=os.urandom(_PROBE_BYTES))],
                update_conflicts=True,
                update_fields=["filler"],
                unique_fields=["pk"],
            )
        except DatabaseError as error:
            if _has_worked:
                logger.error("The database takes no writes: %s", error)
            _has_worked = False
        else:
            _has_worked = True
    return _has_worked


def _has_dailies(now: datetime) -> bool:
    return offered().keys() <= set(
        Daily.objects.filter(date=calendar.day_at(now)).values_list("game", flat=True)
    )


def _has_all_migrations() -> bool:
    # Reading the migrations is too slow for a public route to do twice.
    global _is_migrated
    _is_migrated = _is_migrated or not schema.is_behind()
    return _is_migrated
