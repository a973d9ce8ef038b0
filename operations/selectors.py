"""The state of the whole service, for the readiness route and the metrics."""

from datetime import datetime, timedelta
from functools import cache

from django.conf import settings
from django.db import Error as DatabaseError
from django.db.models import Min
from redis import Redis, RedisError

from common.background import QUEUES
from games.engine.variants import GAMES
from games.models import Attempt, Daily
from operations import schema

TALLY_PATIENCE = timedelta(minutes=2)

_is_migrated = False


def readiness(now: datetime) -> dict[str, bool]:
    """Each part, and whether it works. What cannot be asked without the database is left out."""
    parts = {"redis": queue_lengths() is not None} if settings.REDIS_URL else {}
    try:
        parts["migrations"] = _has_every_table()
        if parts["migrations"]:
            parts["dailies"] = Daily.objects.filter(date=now.date()).count() >= len(GAMES)
            parts["tally"] = tally_lag(now) < TALLY_PATIENCE
    except DatabaseError:
        return {**parts, "database": False}
    return {**parts, "database": True}


def tally_lag(now: datetime) -> timedelta:
    oldest = Attempt.objects.filter(awaits_tally=True).aggregate(at=Min("ended_at"))["at"]
    return now - (oldest or now)


def queue_lengths() -> dict[str, int] | None:
    """None if Redis does not answer."""
    try:
        return {queue: _redis().llen(queue) for queue in QUEUES}
    except RedisError:
        return None


def _has_every_table() -> bool:
    # Reading the migrations is too slow for a public route to do twice.
    global _is_migrated
    _is_migrated = _is_migrated or not schema.is_behind()
    return _is_migrated


@cache
def _redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, **settings.CACHES["default"]["OPTIONS"])
