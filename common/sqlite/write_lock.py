"""A first-come, first-served lock for the threads of one process that write to SQLite.

SQLite's own busy handler sleeps for longer and longer between tries. A thread that writes
without a break would then starve the others.
"""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_goes_first = ContextVar("goes_first", default=False)


@contextmanager
def ahead_of_others() -> Iterator[None]:
    """Writes inside this go to the front of the queue."""
    before = _goes_first.set(True)
    try:
        yield
    finally:
        _goes_first.reset(before)


class WriteLock:
    def __init__(self) -> None:
        self._mutex, self._is_held = threading.Lock(), False
        self._waiting = deque[threading.Event]()

    def acquire(self, timeout_s: float) -> bool:
        with self._mutex:
            if not self._is_held:
                self._is_held = True
                return True
            granted = threading.Event()
            self._waiting.insert(0 if _goes_first.get() else len(self._waiting), granted)
        try:
            granted.wait(timeout_s)
        finally:
            with self._mutex:
                if not granted.is_set():
                    self._waiting.remove(granted)
        return granted.is_set()

    def release(self) -> None:
        with self._mutex:
            if self._waiting:
                self._waiting.popleft().set()
            else:
                self._is_held = False
