"""The solver queue's task: restock the reserves, set due pars, and prepare ahead in spare time."""

import logging
import time
from collections.abc import Callable
from functools import partial

from games.offer import offered
from games.services import par_searches, past_week, supply

logger = logging.getLogger(__name__)

_MAX_RUN_S = 10


class SpareTime:
    """A token bucket of seconds for work that nobody waits for, shared by all games."""

    MOST_S = 20.0
    SHARE_OF_THE_CLOCK = 0.02

    def __init__(self) -> None:
        self._left_s, self._counted_at = self.MOST_S, time.monotonic()

    def run(self, job: Callable[[], bool]) -> bool:
        """Returns the job's result, or False without running it if no time is left."""
        began = time.monotonic()
        earned_s = (began - self._counted_at) * self.SHARE_OF_THE_CLOCK
        self._left_s, self._counted_at = min(self._left_s + earned_s, self.MOST_S), began
        try:
            return self._left_s > 0 and job()
        finally:
            self._left_s -= time.monotonic() - began


class HeadStart(SpareTime):
    """A one-time budget, so that a new site's archive is filled soon."""

    MOST_S = 15.0
    SHARE_OF_THE_CLOCK = 0.0


_spare_time, _head_start = SpareTime(), HeadStart()


def work_a_while() -> None:
    deadline = time.monotonic() + _MAX_RUN_S
    supply.restock()
    while (
        _try_job(par_searches.set_due)
        or _head_start.run(_fill_a_past_week)
        or _spare_time.run(_work_ahead)
    ):
        if time.monotonic() > deadline:
            # Otherwise constant demand for pars would leave each daily to be made at midnight.
            _spare_time.run(_work_ahead)
            return


def _fill_a_past_week() -> bool:
    games = filter(past_week.days_missing, offered().values())
    return any(_try_job(partial(past_week.fill, game)) for game in games)


def _work_ahead() -> bool:
    """Runs the first job that is needed: a past week, next week, a difficulty's reserve, a par."""
    if _fill_a_past_week():
        return True
    games = offered().values()
    jobs = [partial(supply.publish_ahead, game) for game in games if supply.days_to_publish(game)]
    jobs += [partial(supply.stock_levels, game) for game in games if supply.levels_short(game)]
    return any(map(_try_job, jobs)) or _try_job(par_searches.set_early)


def _try_job(job: Callable[[], bool | None]) -> bool:
    """False if it failed, or found nothing to do."""
    try:
        return job() is not False
    except Exception as error:
        logger.error("The solver's work failed, and will be tried again: %r", error)
        return False
