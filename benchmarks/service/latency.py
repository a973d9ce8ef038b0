"""From a racer's frame to the rival's, at a steady pace, with the solver at rest and at work."""

import asyncio
import time
from statistics import median, quantiles

import uvloop

from benchmarks.service import load
from benchmarks.service.rig import Rig
from common import clock
from faceup_engine.variants import GAMES
from games.models import Deal
from games.services import deals, pars

RACERS = 16
PER_SECOND = 100
ROUNDS = 3
SECONDS = 10
TARGET_MS = 50


def measure(rig: Rig) -> None:
    with rig.solver_at_rest():
        _report(rig, f"move to rival at {PER_SECOND} a second")
    for seed in range(1, 1001):
        pars.request(deals.deal_with_seed(GAMES["bakers-dozen"], str(seed)), clock.now())
    waiting = Deal.objects.exclude(par_due=None)
    before = waiting.count()
    _report(rig, "the same with the solver busy")
    assert 0 < waiting.count() < before, "the solver was not busy throughout"
    waiting.update(par_due=None)


def _report(rig: Rig, what: str) -> None:
    rounds = [uvloop.run(_delays_ms(load.new_bots(rig.site.port, RACERS))) for _ in range(ROUNDS)]
    tails = sorted(quantiles(delays, n=100)[-1] for delays in rounds)
    figure = (
        f"median {median(map(median, rounds)):.1f} ms, "
        f"p99 {median(tails):.0f} ms ({tails[0]:.0f} to {tails[-1]:.0f})"
    )
    rig.report(what, figure, target=f"p99 under {TARGET_MS} ms", holds=median(tails) < TARGET_MS)


async def _delays_ms(bots: list[load.Http]) -> list[float]:
    racers, delays = await load.start_races(bots), []
    began = time.perf_counter()

    async def play(place: int, racer: load.Racer) -> None:
        for tick in range(place, PER_SECOND * SECONDS, len(racers)):
            early_s = began + tick / PER_SECOND - time.perf_counter()
            await asyncio.sleep(early_s)
            # A move that a slow one held back has been waiting since it was due.
            delays.append((await racer.move() + max(0, -early_s)) * 1000)

    await asyncio.gather(*(play(*each) for each in enumerate(racers)))
    await load.end_races(racers)
    return delays
