"""Who waits, and who is turned away, when a process has more to do than it can.

Moves never wait here. All else takes turns, a few at a time and the most pressing first, and the
turns come further apart while moves are late. Whoever has waited too long is told to come back.
"""

import asyncio
import logging
import threading
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from enum import StrEnum
from functools import lru_cache
from statistics import median

import prometheus_client as metrics

from common.errors import Code, Refusal

logger = logging.getLogger(__name__)


class Need(StrEnum):
    """The most pressing first."""

    PLAY = "play"  # whatever serves a game that has begun
    NEW_GAMES = "new_games"
    PAGES = "pages"
    WATCHING = "watching"


# A browser gives up after 10 seconds, and a later turn would be wasted.
PATIENCE_S = {Need.PLAY: 8.0, Need.NEW_GAMES: 8.0, Need.PAGES: 5.0, Need.WATCHING: 3.0}
RETRY_AFTER_S = {Need.PLAY: 2, Need.NEW_GAMES: 5, Need.PAGES: 10, Need.WATCHING: 15}
AT_ONCE = 3
# A request that waits, for a hint or for its reader, must not hold up the rest.
LONGEST_TURN_S = 0.25
LOGS_EVERY_S = 10
# Moves are late when the median of the last second's is, and they are too many to be a fluke.
LATE_S, _LATELY_S, _ENOUGH_MOVES = 0.125, 1, 20
# So that nobody who moves fast can shut everyone else out.
_WIDEST_GAP_S = 0.25

_TURNED_AWAY = metrics.Counter("faceup_turned_away", "Told that the site is busy.", ["need"])
_WAITING = metrics.Gauge("faceup_waiting_for_a_turn", "Requests and new sockets.", ["need"])
_LATENESS = metrics.Gauge("faceup_move_lateness_seconds", "Moves' median delay, while it is long.")
for _need in Need:
    _TURNED_AWAY.labels(_need), _WAITING.labels(_need)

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


def turn_away(need: Need) -> Refusal:
    """Counts and logs it. Safe from any thread."""
    _TURNED_AWAY.labels(need).inc()
    _log.note(need)
    return busy(need)


def busy(need: Need) -> Refusal:
    wait = RETRY_AFTER_S[need]
    message = f"The site is busy, and games in play come first. Try again in {wait} s."
    return Refusal(Code.UNAVAILABLE, message, retry_after=wait, busy=True)


@asynccontextmanager
async def turn_for(need: Need) -> AsyncIterator[None]:
    """Raises a Refusal if none comes in time."""
    loop = asyncio.get_running_loop()
    turnstile = _turnstile_of(loop)
    ticket = turnstile.join(need)
    lapse = None
    try:
        if not await ticket:
            raise turn_away(need)
        lapse = loop.call_later(LONGEST_TURN_S, turnstile.leave, ticket)
        yield
    finally:
        if lapse:
            lapse.cancel()
        turnstile.leave(ticket)


# True once its holder may go in, and False if they have waited too long.
_Ticket = asyncio.Future[bool]


class _Turnstile:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self.lines = {need: dict[_Ticket, asyncio.TimerHandle]() for need in Need}
        self.inside = set[_Ticket]()
        self.pause: asyncio.TimerHandle | None = None

    def join(self, need: Need) -> _Ticket:
        ticket = self.loop.create_future()
        self.lines[need][ticket] = self.loop.call_later(PATIENCE_S[need], self._call, need, ticket)
        _WAITING.labels(need).inc()
        self._let_in()
        return ticket

    def leave(self, ticket: _Ticket) -> None:
        self.inside.discard(ticket)
        self._let_in()

    def _let_in(self) -> None:
        for need, line in self.lines.items():
            while line and len(self.inside) < AT_ONCE and (need is Need.PLAY or not self.pause):
                self._call(need, next(iter(line)), may_enter=True)

    def _call(self, need: Need, ticket: _Ticket, may_enter: bool = False) -> None:
        self.lines[need].pop(ticket).cancel()
        _WAITING.labels(need).dec()
        if ticket.cancelled():
            return
        ticket.set_result(may_enter)
        if may_enter:
            self.inside.add(ticket)
            if need is not Need.PLAY and (late_s := lateness_s()):
                self.pause = self.loop.call_later(min(late_s / 2, _WIDEST_GAP_S), self._resume)

    def _resume(self) -> None:
        self.pause = None
        self._let_in()


_turnstile_of = lru_cache(maxsize=1)(_Turnstile)


class _BusyLog:
    """A line as a busy spell begins, one with the counts now and then, and one as it ends."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._counts: Counter[str] | None = None

    def note(self, need: Need) -> None:
        with self._guard:
            if self._counts is None:
                logger.warning("The site is busy, and has begun to turn requests away")
                self._count_afresh()
            assert self._counts is not None
            self._counts[need.value] += 1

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
