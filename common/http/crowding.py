"""Who waits, and who is turned away, when a process has more to do than it can.

Moves never wait here. All else is admitted a few at a time, the most pressing first, and further
apart while moves are late. Whoever has waited too long is told to come back.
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
PATIENCE_S = {
    Priority.PLAY: 8.0,
    Priority.NEW_GAMES: 8.0,
    Priority.PAGES: 5.0,
    Priority.WATCHING: 3.0,
}
RETRY_AFTER_S = {Priority.PLAY: 2, Priority.NEW_GAMES: 5, Priority.PAGES: 10, Priority.WATCHING: 15}
AT_ONCE = 3
# A request that waits, for a hint or for its reader, must not hold up the rest.
LONGEST_SLOT_S = 0.25
LOGS_EVERY_S = 10
# Moves are late when the median of the last second's is, and they are too many to be a fluke.
LATE_S, _LATELY_S, _ENOUGH_MOVES = 0.125, 1, 20
# So that nobody who moves fast can shut everyone else out.
_WIDEST_GAP_S = 0.25

_TURNED_AWAY = metrics.Counter("faceup_turned_away", "Told that the site is busy.", ["need"])
_WAITING = metrics.Gauge("faceup_waiting_for_a_turn", "Requests and new sockets.", ["need"])
_LATENESS = metrics.Gauge("faceup_move_lateness_seconds", "Moves' median delay, while it is long.")
for _priority in Priority:
    _TURNED_AWAY.labels(_priority), _WAITING.labels(_priority)

# When each ended, and how long it took.
_latest_moves = deque[tuple[float, float]](maxlen=64)


@contextmanager
def timing_a_move() -> Iterator[None]:
    """One that fails is left out, since an outage is not a crowd."""
    began = time.monotonic()
    yield
    ended = time.monotonic()
    _latest_moves.append((ended, ended - began))


def lateness_s() -> float:
    """0 while moves are on time."""
    since = time.monotonic() - _LATELY_S
    delays = [delay for ended, delay in _latest_moves.copy() if ended > since]
    usual = median(delays) if len(delays) >= _ENOUGH_MOVES else 0
    return usual if usual > LATE_S else 0


_LATENESS.set_function(lateness_s)


def turn_away(priority: Priority) -> Refusal:
    """Counts and logs it. Safe from any thread."""
    _TURNED_AWAY.labels(priority).inc()
    _log.note(priority)
    return busy(priority)


def busy(priority: Priority) -> Refusal:
    wait = RETRY_AFTER_S[priority]
    message = f"The site is busy, and games in play come first. Try again in {wait} s."
    return Refusal(Code.UNAVAILABLE, message, retry_after=wait, busy=True)


@asynccontextmanager
async def admission(priority: Priority) -> AsyncIterator[None]:
    """Holds one of the request slots. Raises a Refusal if none comes free in time."""
    loop = asyncio.get_running_loop()
    queue = _queue_of(loop)
    ticket = queue.join(priority)
    lapse = None
    try:
        if not await ticket:
            raise turn_away(priority)
        lapse = loop.call_later(LONGEST_SLOT_S, queue.leave, ticket)
        yield
    finally:
        if lapse:
            lapse.cancel()
        queue.leave(ticket)


# True once its holder may go in, and False if they have waited too long.
_Ticket = asyncio.Future[bool]


class AdmissionQueue:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self.lines = {priority: dict[_Ticket, asyncio.TimerHandle]() for priority in Priority}
        self.inside = set[_Ticket]()
        self.pause: asyncio.TimerHandle | None = None

    def join(self, priority: Priority) -> _Ticket:
        ticket = self.loop.create_future()
        self.lines[priority][ticket] = self.loop.call_later(
            PATIENCE_S[priority], self._call, priority, ticket
        )
        _WAITING.labels(priority).inc()
        self._let_in()
        return ticket

    def leave(self, ticket: _Ticket) -> None:
        self.inside.discard(ticket)
        self._let_in()

    def _let_in(self) -> None:
        for priority, line in self.lines.items():
            while (
                line
                and len(self.inside) < AT_ONCE
                and (priority is Priority.PLAY or not self.pause)
            ):
                self._call(priority, next(iter(line)), may_enter=True)

    def _call(self, priority: Priority, ticket: _Ticket, may_enter: bool = False) -> None:
        self.lines[priority].pop(ticket).cancel()
        _WAITING.labels(priority).dec()
        if ticket.cancelled():
            return
        ticket.set_result(may_enter)
        if may_enter:
            self.inside.add(ticket)
            if priority is not Priority.PLAY and (late_s := lateness_s()):
                self.pause = self.loop.call_later(min(late_s / 2, _WIDEST_GAP_S), self._resume)

    def _resume(self) -> None:
        self.pause = None
        self._let_in()


_queue_of = lru_cache(maxsize=1)(AdmissionQueue)


class _BusyLog:
    """A line as a busy spell begins, one with the counts now and then, and one as it ends."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._counts: Counter[str] | None = None

    def note(self, priority: Priority) -> None:
        with self._guard:
            if self._counts is None:
                logger.warning("The site is busy, and has begun to turn requests away")
                self._count_afresh()
            assert self._counts is not None
            self._counts[priority.value] += 1

    def _sum_up(self) -> None:
        with self._guard:
            if self._counts:
                logger.warning("Turned away in %d s: %s", LOGS_EVERY_S, dict(self._counts))
                self._count_afresh()
            else:
                logger.warning("The site is no longer busy")
                self._counts = None

    def _count_afresh(self) -> None:
        self._counts = Counter()
        timer = threading.Timer(LOGS_EVERY_S, self._sum_up)
        timer.daemon = True
        timer.start()


_log = _BusyLog()
