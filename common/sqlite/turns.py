"""The line for SQLite's one write lock, among the threads of a process.

Left to SQLite, each writer sleeps for longer and longer and tries again. One that writes without
a break then keeps the lock, while the rest sleep through every chance.
"""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_goes_first = ContextVar("goes_first", default=False)


@contextmanager
def ahead_of_others() -> Iterator[None]:
    """What is written inside waits only for the writer who is at work."""
    before = _goes_first.set(True)
    try:
        yield
    finally:
        _goes_first.reset(before)


class Line:
    def __init__(self) -> None:
        self._guard, self._is_taken = threading.Lock(), False
        self._waiting = deque[threading.Event]()

    def take_turn(self, patience_s: float) -> bool:
        with self._guard:
            if not self._is_taken:
                self._is_taken = True
                return True
            called = threading.Event()
            self._waiting.insert(0 if _goes_first.get() else len(self._waiting), called)
        try:
            called.wait(patience_s)
        finally:
            with self._guard:
                if not called.is_set():
                    self._waiting.remove(called)
        return called.is_set()

    def pass_on(self) -> None:
        with self._guard:
            if self._waiting:
                self._waiting.popleft().set()
            else:
                self._is_taken = False
