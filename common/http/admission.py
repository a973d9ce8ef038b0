"""Admission control: which requests wait, and which are rejected, when a process is overloaded.

Moves are never queued. Other requests run a few at a time, highest priority first, and are spaced
out while moves are late. One that has waited too long gets a 503 with Retry-After.
"""

import asyncio
import logging
import threading
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import lru_cache
from statistics import median

import prometheus_client as metrics

from common.errors import Code, Refusal
from common.http.priorities import Priority

logger = logging.getLogger(__name__)


# A browser gives up after 10 seconds, and a later slot would be wasted.
MAX_WAIT_S = {
    Priority.PLAY: 8.0,
    Priority.NEW_GAMES: 8.0,
    Priority.PAGES: 5.0,
    Priority.WATCHING: 3.0,
}
RETRY_AFTER_S = {Priority.PLAY: 2, Priority.NEW_GAMES: 5, Priority.PAGES: 10, Priority.WATCHING: 15}
# Each one more takes the GIL from moves, but with fewer, pages queue behind hints that only wait.
MAX_ACTIVE = 4
# A slower request loses its slot but keeps running: it may be waiting for a hint or a slow client.
MAX_SLOT_S = 0.25
LOG_INTERVAL_S = 10
# Moves are late when enough ended within the window, and their median time is above LATE_S.
LATE_S = 0.125
_WINDOW_S = 1
_MIN_MOVES = 20
# Caps the pause between admissions, so that a flood of moves cannot starve other requests.
_MAX_PAUSE_S = 0.25

_REJECTED = metrics.Counter("faceup_turned_away", "Told that the site is busy.", ["need"])
_WAITING = metrics.Gauge("faceup_waiting_for_a_turn", "Requests and new sockets.", ["need"])
_LATENESS = metrics.Gauge("faceup_move_lateness_seconds", "Moves' median delay, while it is long.")
for _priority in Priority:
    _REJECTED.labels(_priority), _WAITING.labels(_priority)

# (when it ended, how long it took)
_recent_moves = deque[tuple[float, float]](maxlen=64)


@contextmanager
def time_move() -> Iterator[None]:
    """A move that fails is not recorded, since an outage is not overload."""
    began = time.monotonic()
    yield
    ended = time.monotonic()
    _recent_moves.append((ended, ended - began))


def lateness_s() -> float:
    """The median time of recent moves, or 0 while they are on time."""
    since = time.monotonic() - _WINDOW_S
    delays = [delay for ended, delay in _recent_moves.copy() if ended > since]
    typical = median(delays) if len(delays) >= _MIN_MOVES else 0
    return typical if typical > LATE_S else 0


_LATENESS.set_function(lateness_s)


def reject(priority: Priority) -> Refusal:
    """Counts and logs a rejection, and returns the error to raise. Thread-safe."""
    _REJECTED.labels(priority).inc()
    _log.record(priority)
    return busy(priority)


def busy(priority: Priority) -> Refusal:
    wait = RETRY_AFTER_S[priority]
    message = f"The site is busy, and games in play come first. Try again in {wait} s."
    return Refusal(Code.UNAVAILABLE, message, retry_after=wait, busy=True)


@asynccontextmanager
async def request_slot(priority: Priority) -> AsyncIterator[None]:
    """Holds one of the request slots. Raises a Refusal if none comes free in time."""
    loop = asyncio.get_running_loop()
    queue = _queue_of(loop)
    ticket = queue.join(priority)
    expiry = None
    try:
        if not await ticket:
            raise reject(priority)
        expiry = loop.call_later(MAX_SLOT_S, queue.leave, ticket)
        yield
    finally:
        if expiry:
            expiry.cancel()
        queue.leave(ticket)


# Resolves to True when the request is admitted, and to False if it has waited too long.
_Ticket = asyncio.Future[bool]


class AdmissionQueue:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self.waiting = {priority: dict[_Ticket, asyncio.TimerHandle]() for priority in Priority}
        self.active = set[_Ticket]()
        self.pause: asyncio.TimerHandle | None = None

    def join(self, priority: Priority) -> _Ticket:
        ticket = self.loop.create_future()
        self.waiting[priority][ticket] = self.loop.call_later(
            MAX_WAIT_S[priority], self._dequeue, priority, ticket
        )
        _WAITING.labels(priority).inc()
        self._admit_waiting()
        return ticket

    def leave(self, ticket: _Ticket) -> None:
        self.active.discard(ticket)
        self._admit_waiting()

    def _admit_waiting(self) -> None:
        for priority, tickets in self.waiting.items():
            while (
                tickets
                and len(self.active) < MAX_ACTIVE
                and (priority is Priority.PLAY or not self.pause)
            ):
                self._dequeue(priority, next(iter(tickets)), is_admitted=True)

    def _dequeue(self, priority: Priority, ticket: _Ticket, is_admitted: bool = False) -> None:
        self.waiting[priority].pop(ticket).cancel()
        _WAITING.labels(priority).dec()
        if ticket.cancelled():
            return
        ticket.set_result(is_admitted)
        if is_admitted:
            self.active.add(ticket)
            if priority is not Priority.PLAY and (late_s := lateness_s()):
                self.pause = self.loop.call_later(min(late_s / 2, _MAX_PAUSE_S), self._resume)

    def _resume(self) -> None:
        self.pause = None
        self._admit_waiting()


_queue_of = lru_cache(maxsize=1)(AdmissionQueue)


class _BusyLog:
    """Logs when rejections begin, their counts at each interval, and when they end."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._counts: Counter[str] | None = None

    def record(self, priority: Priority) -> None:
        with self._lock:
            if self._counts is None:
                logger.warning("The site is busy, and has begun to turn requests away")
                self._start_interval()
            assert self._counts is not None
            self._counts[priority.value] += 1

    def _log_counts(self) -> None:
        with self._lock:
            if self._counts:
                logger.warning("Turned away in %d s: %s", LOG_INTERVAL_S, dict(self._counts))
                self._start_interval()
            else:
                logger.warning("The site is no longer busy")
                self._counts = None

    def _start_interval(self) -> None:
        self._counts = Counter()
        timer = threading.Timer(LOG_INTERVAL_S, self._log_counts)
        timer.daemon = True
        timer.start()


_log = _BusyLog()
