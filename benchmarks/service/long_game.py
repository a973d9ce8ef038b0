"""A move and an undo late in a very long game, in turns with the same early in a new one."""

import time
from collections import defaultdict
from statistics import median

import uvloop

from benchmarks.service import load
from benchmarks.service.rig import Rig

EARLY, LATE = 10, 5_000
GAMES = 30
REPEATS = 10
TARGET = 1.2


def measure(rig: Rig) -> None:
    with rig.solver_at_rest():
        costs = uvloop.run(_costs_ms(load.new_bots(rig.site.port, GAMES)))
    base = median(costs["draw", EARLY])
    rig.report(f"move {EARLY}", f"{base:.2f} ms over REST")
    for action, what in (("draw", f"move {LATE:,}"), ("undo", "an undo there")):
        cost = median(costs[action, LATE])
        figure = f"{cost:.2f} ms, {cost / base:.2f} times move {EARLY}"
        rig.report(what, figure, target=f"at most {TARGET}", holds=cost / base <= TARGET)


async def _costs_ms(bots: list[load.Http]) -> dict[tuple[str, int], list[float]]:
    costs = defaultdict(list)
    for bot in bots:
        attempts = {length: await _game_of(bot, length - 1) for length in (EARLY, LATE)}
        for action in ("draw", "undo") * REPEATS:
            for length, attempt in attempts.items():
                began = time.perf_counter()
                attempts[length] = await bot.move(attempt, action)
                costs[action, length].append((time.perf_counter() - began) * 1000)
    return costs


async def _game_of(bot: load.Http, moves: int) -> load.Json:
    attempt = await bot.post("/attempts", game="saratoga", seed=1)
    while to_go := moves - attempt["moves"]:
        attempt = await bot.move(attempt, *["draw"] * min(to_go, 1000))
    return attempt
