"""Shares out the solver of the `hints` queue, so that nobody's backlog delays another's hint.

The worker's own thread runs only quick searches, and only for players who have used little of its
time lately. All else waits in a backlog, for a second thread with a solver process of its own.
Only workers import this. A job that is lost is queued again by whoever waits for it.
"""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from common.http.threads import release_connection

logger = logging.getLogger(__name__)

ALLOWANCE_S = 2.0
GROUP_ALLOWANCE_S = 6.0
HALF_LIFE_S = 30.0
# A job is dropped once nobody has asked for it for this long.
WANTED_FOR_S = 60.0
_NEGLIGIBLE_S = 0.001
# The group of every job that makes deals. A hint's or a review's group is the client's address.
DEALS = "deals"


class Job(NamedTuple):
    name: str
    step: Callable[[], bool | None]  # one search; true if there may be more to do
    payer: str  # the player who is charged for its time
    group: str  # its players split one share, since anyone can create many guests

    @property
    def quick_group(self) -> str:
        """An account for time on the worker's own thread, so that reviews do not use up hints."""
        return f"{self.group} quick"


class _Waiting(NamedTuple):
    job: Job
    asked_at: float


class _Usage:
    """Seconds of solver time by account, with exponential decay."""

    def __init__(self) -> None:
        self._seconds: dict[str, float] = {}
        self._counted_at = time.monotonic()

    def current(self) -> defaultdict[str, float]:
        now = time.monotonic()
        fading, self._counted_at = 0.5 ** ((now - self._counted_at) / HALF_LIFE_S), now
        faded = ((account, used * fading) for account, used in self._seconds.items())
        self._seconds = {account: used for account, used in faded if used > _NEGLIGIBLE_S}
        return defaultdict(float, self._seconds)

    def charge(self, seconds: float, *accounts: str) -> None:
        used = self.current()
        self._seconds.update((account, used[account] + seconds) for account in accounts)


class FairQueue:
    """Each step goes to the group that has used least, and within it to the payer who has."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._usage = _Usage()
        self._waiting: dict[str, _Waiting] = {}  # by name

    def add(self, job: Job) -> None:
        with self._changed:
            self._waiting[job.name] = _Waiting(job, time.monotonic())
            self._changed.notify()

    def is_within_allowance(self, job: Job) -> bool:
        with self._changed:
            used = self._usage.current()
        return used[job.payer] < ALLOWANCE_S and used[job.quick_group] < GROUP_ALLOWANCE_S

    def run_step(self, job: Job, *other_accounts: str) -> bool:
        began = time.monotonic()
        try:
            return bool(job.step())
        finally:
            with self._changed:
                self._usage.charge(time.monotonic() - began, job.payer, job.group, *other_accounts)

    def run_next(self) -> bool:
        """One step, or False if nothing is waiting."""
        with self._changed:
            if not self._waiting:
                return False
            used = self._usage.current()
            job, asked_at = min(
                self._waiting.values(),
                key=lambda each: (used[each.job.group], used[each.job.payer], -each.asked_at),
            )
            del self._waiting[job.name]
        if time.monotonic() - asked_at < WANTED_FOR_S and self.run_step(job):
            with self._changed:
                self._waiting.setdefault(job.name, _Waiting(job, asked_at))
        return True

    def run_forever(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
            try:
                self.run_next()
            except Exception:
                logger.exception("The solver's work failed, and is dropped until it is asked for")
            finally:
                release_connection()


backlog = FairQueue()


def run_now(job: Job) -> None:
    """Runs on this thread while its payer and group have time left, and then in the backlog."""
    while backlog.is_within_allowance(job):
        if not backlog.run_step(job, job.quick_group):
            return
    run_later(job)


def run_later(job: Job) -> None:
    backlog.add(job)
    _start_thread()


@cache
def _start_thread() -> None:
    threading.Thread(target=backlog.run_forever, name="backlog", daemon=True).start()
