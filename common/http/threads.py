"""Runs blocking work, such as queries, off the event loop."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import connection

from common.errors import database_unavailable
from common.http.admission import reject
from common.http.priorities import Priority
from common.http.refusals import as_refusal, database_failed_lately

T = TypeVar("T")

# Channels' own helper sends every socket's queries through one shared thread,
# where one slow query stalls them all.
_threads = ThreadPoolExecutor(8, thread_name_prefix="socket")
_MAX_QUEUE_S = 4


async def run_blocking(
    work: Callable[..., T], *args: Any, threads: Executor = _threads, may_give_up: bool = True
) -> T:
    """Raises a Refusal if the database is down, or if no thread came free in time."""
    give_up_at = time.monotonic() + _MAX_QUEUE_S

    def run() -> T:
        # In an outage each job waits for a connection timeout, so the queue would only grow.
        if may_give_up and time.monotonic() > give_up_at:
            raise database_unavailable() if database_failed_lately() else reject(Priority.PLAY)
        try:
            return work(*args)
        except Exception as error:
            raise as_refusal(error) or error from None
        finally:
            release_connection()

    return await asyncio.get_running_loop().run_in_executor(threads, run)


def release_connection() -> None:
    """Call it before a long wait: PostgreSQL's goes back to the pool, where moves need it more.

    SQLite's is slow to open and free to keep.
    """
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()
