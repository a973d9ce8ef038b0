"""Moves a second over REST and over race sockets, in rounds with the bare view."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from statistics import median

import uvloop

from benchmarks.service import load
from benchmarks.service.rig import Rig, cpu_seconds

CLIENTS = 32
ROUNDS = 5
ROUND_S = 4
TARGETS = {"moves over REST": 0.33, "race moves over sockets": 0.8}

Step = Callable[[], Awaitable[object]]


class DailyPlayer:
    """Wins the daily, a move to a request, and starts it again."""

    def __init__(self, bot: load.Http, game: str) -> None:
        self.bot, self.game = bot, game
        self.line: list[str] = []

    async def move(self) -> None:
        if not self.line:
            self.attempt = await self.bot.post("/attempts", game=self.game, daily="today")
            self.line = await load.winning_line(self.attempt["id"])
        self.attempt = await self.bot.move(self.attempt, self.line.pop(0))


def measure(rig: Rig) -> None:
    with rig.solver_at_rest():
        uvloop.run(_measure(rig, load.new_bots(rig.site.port, CLIENTS)))


async def _measure(rig: Rig, bots: list[load.Http]) -> None:
    racers = await load.start_races(bots)
    players = map(DailyPlayer, bots, load.games_in_turn())
    callers = [load.Http(rig.bare_port) for _ in bots]
    loads: dict[str, tuple[int, Sequence[Step]]] = {
        "bare DRF view": (rig.bare.pid, [partial(each.send, "GET", "/bare") for each in callers]),
        "moves over REST": (rig.site.web.pid, [player.move for player in players]),
        "race moves over sockets": (rig.site.web.pid, [racer.move for racer in racers]),
    }
    rates, costs = defaultdict(list), defaultdict(list)
    for pid, steps in loads.values():
        await _run(pid, steps, seconds=1)
    for _ in range(ROUNDS):
        for name, (pid, steps) in loads.items():
            rate, cpu_ms = await _run(pid, steps, ROUND_S)
            rates[name].append(rate)
            costs[name].append(cpu_ms)
    await load.end_races(racers)

    for name, each in rates.items():
        figure = (
            f"{median(each):.0f} a second ({min(each):.0f} to {max(each):.0f}), "
            f"{median(costs[name]):.2f} ms of server CPU each"
        )
        if name in TARGETS:
            ratio = median(each) / median(rates["bare DRF view"])
            figure, target = f"{figure}, {ratio:.2f} times bare", f"at least {TARGETS[name]}"
            rig.report(name, figure, target=target, holds=ratio >= TARGETS[name])
        else:
            rig.report(name, figure)


async def _run(pid: int, steps: Sequence[Step], seconds: float) -> tuple[float, float]:
    began, cpu_before, count = time.perf_counter(), cpu_seconds(pid), 0

    async def repeat(step: Step) -> None:
        nonlocal count
        while time.perf_counter() < began + seconds:
            await step()
            count += 1

    await asyncio.gather(*map(repeat, steps))
    return count / (time.perf_counter() - began), (cpu_seconds(pid) - cpu_before) * 1000 / count
