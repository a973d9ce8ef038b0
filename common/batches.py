"""Long jobs, cut into writes so short that no move waits long for one."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.db import connection

T = TypeVar("T")

_WORK_S = 0.05
# A writer in another process polls for SQLite's lock, at first no more than 25 ms apart.
_PAUSE_S = 0.03


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def paced(batches: Iterable[T]) -> Iterator[T]:
    """For a loop with a transaction in each round. It pauses now and then, to let others write."""
    paused_at = time.monotonic()
    for batch in batches:
        is_due = time.monotonic() - paused_at > _WORK_S
        if is_due and connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(_PAUSE_S)
            paused_at = time.monotonic()
        yield batch
