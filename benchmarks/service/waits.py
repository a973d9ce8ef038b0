"""How long a player waits for what Celery does: a first daily, a place on the board, a hint."""

import asyncio
import random
import time
from statistics import median, quantiles

import httpx
import uvloop

from benchmarks.service import load
from benchmarks.service.rig import Rig
from faceup_engine.variants import GAMES
from tests.support import stack
from tests.support.site import Site

STARTS, WINS, HINTS = 3, 30, 100
FIRST_START_S, WIN_S, HINT_S = 10, 2, 1


def measure(rig: Rig) -> None:
    with rig.solver_at_rest():
        starts = [_first_start_s() for _ in range(STARTS)]
        _report_slowest(rig, "a first start on SQLite to both dailies", starts, FIRST_START_S)
        wins = uvloop.run(_wins_s(load.new_bots(rig.site.port, WINS)))
        _report_slowest(rig, "a win to its row on the board", wins, WIN_S)
        first, *hints = uvloop.run(_hints_s(load.new_bots(rig.site.port, HINTS + 1)))
    in_time = sum(each < HINT_S for each in hints)
    figure = (
        f"median {median(hints):.2f} s, 90th percentile {quantiles(hints, n=10)[-1]:.2f} s, "
        f"{in_time} of {HINTS} within {HINT_S} s, after a first of {first:.2f} s"
    )
    rig.report("a hint", figure, target="most within 1 s", holds=in_time > HINTS / 2)


def _report_slowest(rig: Rig, what: str, waits: list[float], limit_s: float) -> None:
    figure = f"median {median(waits):.2f} s, slowest of {len(waits)} {max(waits):.2f} s"
    rig.report(what, figure, target=f"within {limit_s} s", holds=max(waits) <= limit_s)


def _first_start_s() -> float:
    began = time.perf_counter()
    with Site({"FACEUP_DATA_DIR": str(stack.scratch_folder())}, is_new=True) as site:
        for game in GAMES:
            httpx.get(f"{site.url}/api/v1/dailies/{game}/today", timeout=60).raise_for_status()
        return time.perf_counter() - began


async def _wins_s(bots: list[load.Http]) -> list[float]:
    waits = []
    for bot, game in zip(bots, load.games_in_turn(), strict=False):
        attempt = await bot.post("/attempts", game=game, daily="today")
        line, board = await load.winning_line(attempt["id"]), f"/api/v1/leaderboards/{game}/today"
        began = time.perf_counter()
        await bot.move(attempt, *line)
        while not (await bot.send("GET", f"{board}?league=bots&limit=1"))["me"]:
            await asyncio.sleep(0.02)
        waits.append(time.perf_counter() - began)
    return waits


async def _hints_s(bots: list[load.Http]) -> list[float]:
    """Each on a new deal, after up to 30 random moves, so that nothing is cached."""
    dice, waits = random.Random(1), []
    for seed, (bot, game) in enumerate(zip(bots, load.games_in_turn(), strict=False), 5001):
        attempt = await bot.post("/attempts", game=game, seed=seed)
        for _ in range(dice.randint(1, 30)):
            if attempt["legal_moves"]:
                attempt = await bot.move(attempt, dice.choice(attempt["legal_moves"]))
        began = time.perf_counter()
        while "verdict" not in await bot.post(f"/attempts/{attempt['id']}/hint"):
            await asyncio.sleep(0.1)
        waits.append(time.perf_counter() - began)
    return waits
