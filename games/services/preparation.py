"""The solver queue's work: dailies a week ahead, deals in reserve, and their pars."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial

from common import clock
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from faceup_solver.certify import SeedKind
from faceup_solver.verdict import LEVELS
from games.models import Daily, Reserve
from games.services import dailies, deals, pars

logger = logging.getLogger(__name__)

RACE_RESERVE = 8
RESERVE_PER_LEVEL = 2
_TURN_S = 5

Job = Callable[[], object]


def work_a_while() -> None:
    """New deals and pars get a turn each, so that a rush on one never starves the other."""
    turn_ends = time.monotonic() + _TURN_S
    for job in shortages():
        _run(job)
        if time.monotonic() > turn_ends:
            break
    turn_ends = time.monotonic() + _TURN_S
    while _run(pars.set_next) and time.monotonic() < turn_ends:
        pass


def shortages() -> Iterator[Job]:
    """The most pressing first."""
    today = clock.now().date()
    published = set(Daily.objects.filter(date__gte=today).values_list("game", "date"))
    reserved = list(Reserve.objects.values_list("deal__game", "seed_kind", "deal__difficulty"))
    for_races = Counter(game for game, kind, _ in reserved if kind == SeedKind.SECRET)
    at_level = Counter((game, level) for game, kind, level in reserved if kind != SeedKind.SECRET)

    def reserves(race_places: range, level_place: int) -> Iterator[Job]:
        for game in GAMES.values():
            for place in race_places:
                if place >= for_races[game.slug]:
                    yield partial(deals.add_to_reserve, game, SeedKind.SECRET)
        for level in LEVELS:
            for game in GAMES.values():
                if level_place >= at_level[game.slug, level]:
                    yield partial(_reserve_for_practice, game, level)

    for game in GAMES.values():
        if (game.slug, today) not in published:
            yield partial(dailies.publish, game, today)
    yield from reserves(range(2), 0)
    for day in (today + timedelta(days) for days in range(1, dailies.DAYS_AHEAD + 1)):
        for game in GAMES.values():
            if (game.slug, day) not in published:
                yield partial(dailies.publish_ahead, game, day)
    yield from reserves(range(2, RACE_RESERVE), RESERVE_PER_LEVEL - 1)


def _reserve_for_practice(game: Game, level: int) -> None:
    deal = deals.add_to_reserve(game, SeedKind.NUMBERED, level)
    pars.request(deal, clock.now() + pars.WHEN_IDLE)


def _run(job: Job) -> object:
    try:
        return job()
    except Exception as error:
        logger.error("The solver's work failed, and will be tried again: %r", error)
        return None
