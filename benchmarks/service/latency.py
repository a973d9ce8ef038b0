"""From a racer's frame to the rival's, at a steady pace, with the solver at rest and at work."""

import asyncio
import time
from statistics import median, quantiles

import uvloop

from benchmarks.service import load
from benchmarks.service.rig import Rig
from common import clock
from games.engine.variants import GAMES
from games.models import Deal
from games.services import deals, pars

RACERS = 16
PER_SECOND = 100
SECONDS = 20
TARGET_MS = 50


def measure(rig: Rig) -> None:
    with rig.solver_at_rest():
        _report(rig, "move to rival")
    for seed in range(1, 301):
        pars.request(deals.deal_with_seed(GAMES["bakers-dozen"], str(seed)), clock.now())
    waiting = Deal.objects.exclude(par_due=None)
    before = waiting.count()
    _report(rig, "move to rival, solver busy")
    assert 0 < waiting.count() < before, "the solver was not busy throughout"
    waiting.update(par_due=None)


def _report(rig: Rig, what: str) -> None:
    delays = uvloop.run(_delays_ms(load.new_bots(rig.site.port, RACERS)))
    p99 = quantiles(delays, n=100)[-1]
    figure = f"median {median(delays):.1f} ms, p99 {p99:.1f} ms, at {PER_SECOND} moves a second"
    rig.report(what, figure, target=f"p99 under {TARGET_MS} ms", holds=p99 < TARGET_MS)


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
