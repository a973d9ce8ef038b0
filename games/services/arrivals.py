"""The moves that have reached the site and are not stored yet.

A move is timestamped as it arrives, however long it then waits for the database. So whatever
closes a race, a tournament or a day asks here first, and does not close ahead of such a move.

Each process keeps its own list. With Redis, a thread copies it there for the other processes.
"""

import json
import logging
import secrets
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django.conf import settings
from redis import RedisError

from common import clock
from common.http.threads import release_connection
from common.messaging import redis

logger = logging.getLogger(__name__)

# A move that waits longer is refused, so no deadline waits longer. It equals SQLite's timeout.
LONGEST_WAIT = timedelta(seconds=20)
POLL_EVERY = timedelta(milliseconds=50)
_REDIS_KEY = "faceup:arrivals"
_THIS_PROCESS = secrets.token_hex(8)

_unstored: dict[object, tuple[str, float]] = {}  # an attempt's id, and a timestamp
_has_changed = threading.Event()


@contextmanager
def unstored(attempt_id: str, arrived_at: datetime) -> Iterator[None]:
    """Wraps the handling of a request or a frame. It never blocks, so suits the event loop."""
    key = object()
    _unstored[key] = attempt_id, arrived_at.timestamp()
    _share()
    try:
        yield
    finally:
        del _unstored[key]
        _share()


def attempts_awaiting(by: datetime) -> set[str]:
    """The ids of those with a move that arrived by then, and may yet be stored."""
    oldest = (clock.now() - LONGEST_WAIT).timestamp()
    everywhere = [*_unstored.copy().values(), *_in_other_processes()]
    return {pk for pk, arrived in everywhere if oldest < arrived <= by.timestamp()}


def wait_for(attempt_ids: Collection[str], by: datetime) -> None:
    """Waits until their moves that arrived by then are stored or refused. Call it with no lock."""
    for _ in range(LONGEST_WAIT // POLL_EVERY):
        if attempts_awaiting(by).isdisjoint(attempt_ids):
            return
        release_connection()  # the move may be waiting for one
        time.sleep(POLL_EVERY.total_seconds())


def _share() -> None:
    if settings.REDIS_URL:
        _start_copying()
        _has_changed.set()


@cache
def _start_copying() -> None:
    threading.Thread(target=_copy_to_redis, name="arrivals", daemon=True).start()


def _copy_to_redis() -> None:
    while _has_changed.wait():
        _has_changed.clear()
        copy = redis.client().pipeline(transaction=False)
        copy.hset(_REDIS_KEY, _THIS_PROCESS, json.dumps([*_unstored.copy().values()]))
        copy.expire(_REDIS_KEY, LONGEST_WAIT)
        try:
            copy.execute()
        except RedisError:
            time.sleep(1)  # the rate limits have logged the outage


def _in_other_processes() -> list[tuple[str, float]]:
    if not settings.REDIS_URL:
        return []
    try:
        lists: Any = redis.client().hgetall(_REDIS_KEY)
    except RedisError as error:
        logger.warning("Cannot ask other processes for their waiting moves: %s", error)
        return []
    lists.pop(_THIS_PROCESS.encode(), None)
    return [arrival for listed in lists.values() for arrival in json.loads(listed)]
