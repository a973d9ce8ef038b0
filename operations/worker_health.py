"""How the workers and the solver are doing, left in the cache for any web process to read."""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache

from django.conf import settings
from django.core.cache import BaseCache, caches
from redis import RedisError

from common import clock
from common.messaging.tasks import QUEUES
from faceup_solver.verdict import Work

# The schedule sends every queue a task at least once a minute, and a first compile takes a while.
WORKER_TIMEOUT = timedelta(minutes=5)
# Work that failed is tried again within 70 seconds, so a lasting fault leaves no gap.
FAILURE_TTL_S = 90


def note_task(queue: str) -> None:
    with suppress(RedisError):
        _shared_cache().set(f"vitals:task:{queue}", clock.now(), timeout=None)


def note_solver(work: Work, has_worked: bool) -> None:
    with suppress(RedisError):
        if has_worked:
            _shared_cache().delete(f"vitals:failed:{work}")
        else:
            _shared_cache().set(f"vitals:failed:{work}", True, timeout=FAILURE_TTL_S)


def solver_has_failed() -> bool:
    return bool(_shared_cache().get_many([f"vitals:failed:{work}" for work in Work]))


def parts(now: datetime) -> dict[str, bool]:
    """Whether the solver and the workers are healthy. Empty if Redis does not answer."""
    try:
        has_failed = solver_has_failed()
        # A worker that has run no task yet is timed from the first check.
        last = [
            _shared_cache().get_or_set(f"vitals:task:{each}", now, timeout=None) for each in QUEUES
        ]
    except RedisError:
        return {}
    timeout = WORKER_TIMEOUT + timedelta(seconds=settings.PAR_SECONDS)
    return {"solver": not has_failed, "workers": now - min(filter(None, last)) < timeout}


@cache
def _shared_cache() -> BaseCache:
    """Kept, as `caches` gives every request a backend, and so a Redis connection, of its own."""
    return caches["default"]
