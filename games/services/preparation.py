"""The solver queue's work: pars that are due, and then, sparingly, what is wanted only later."""

import logging
import time
from collections.abc import Callable
from functools import partial

from games.offer import offered
from games.services import par_searches, past_week, supply

logger = logging.getLogger(__name__)

_TURN_S = 10


class SpareTime:
    """Seconds for work that nobody waits for. They do not grow with the number of games."""

    MOST_S = 20.0
    SHARE_OF_THE_CLOCK = 0.02

    def __init__(self) -> None:
        self._left_s, self._counted_at = self.MOST_S, time.monotonic()

    def run(self, job: Callable[[], bool]) -> bool:
        """False if there is no time left, or else what the job says."""
        began = time.monotonic()
        earned_s = (began - self._counted_at) * self.SHARE_OF_THE_CLOCK
        self._left_s, self._counted_at = min(self._left_s + earned_s, self.MOST_S), began
        try:
            return self._left_s > 0 and job()
        finally:
            self._left_s -= time.monotonic() - began


class HeadStart(SpareTime):
    """More of it, once, so that a new site's archive does not stand empty for long."""

    MOST_S = 15.0
    SHARE_OF_THE_CLOCK = 0.0


_spare_time, _head_start = SpareTime(), HeadStart()


def work_a_while() -> None:
    turn_ends = time.monotonic() + _TURN_S
    supply.restock()
    while (
        _tried(par_searches.set_due) or _head_start.run(_work_back) or _spare_time.run(_work_ahead)
    ):
        if time.monotonic() > turn_ends:
            # Or a steady call for pars would leave every daily to be made at midnight.
            _spare_time.run(_work_ahead)
            return


def _work_back() -> bool:
    """One game's past week, if any lacks it."""
    games = filter(past_week.days_missing, offered().values())
    return any(_tried(partial(past_week.fill, game)) for game in games)


def _work_ahead() -> bool:
    """One job, if there is any: a past week, the coming one, each difficulty, and then pars."""
    if _work_back():
        return True
    games = offered().values()
    jobs = [partial(supply.publish_ahead, game) for game in games if supply.days_to_publish(game)]
    jobs += [partial(supply.stock_levels, game) for game in games if supply.levels_short(game)]
    return any(map(_tried, jobs)) or _tried(par_searches.set_early)


def _tried(job: Callable[[], bool | None]) -> bool:
    """False if it failed, or found nothing to do."""
    try:
        return job() is not False
    except Exception as error:
        logger.error("The solver's work failed, and will be tried again: %r", error)
        return False
