"""Moves a second over REST and over race sockets, in rounds with the bare view."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from statistics import median

import uvloop

from benchmarks.service import load
from benchmarks.service.rig import Rig, cpu_seconds

CLIENTS = 32
ROUNDS = 5
ROUND_S = 4
BARE = "bare DRF view"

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
    steps = {
        "moves over REST": [player.move for player in players],
        "race moves over sockets": [racer.move for racer in racers],
    }
    await compare(rig, rig.site.web.pid, steps)
    await load.end_races(racers)


async def compare(rig: Rig, web_pid: int, by_name: Mapping[str, Sequence[Step]]) -> None:
    """Each step is one client, which repeats it as fast as it is answered."""
    loads: dict[str, tuple[int, Sequence[Step]]] = {BARE: (rig.bare.pid, _bare_clients(rig))}
    loads |= {name: (web_pid, steps) for name, steps in by_name.items()}
    rates, costs = defaultdict(list), defaultdict(list)
    for pid, steps in loads.values():
        await _run(pid, steps, seconds=1)
    for _ in range(ROUNDS):
        for name, (pid, steps) in loads.items():
            rate, cpu_ms = await _run(pid, steps, ROUND_S)
            rates[name].append(rate)
            costs[name].append(cpu_ms)

    for name, each in rates.items():
        figure = (
            f"{median(each):.0f} a second ({min(each):.0f} to {max(each):.0f}), "
            f"{median(costs[name]):.2f} ms of server CPU each"
        )
        ratio = median(each) / median(rates[BARE])
        if name != BARE:
            figure += f", {ratio:.2f} times bare"
        rig.report(name, figure)


def _bare_clients(rig: Rig) -> list[Step]:
    return [partial(load.Http(rig.bare_port).send, "GET", "/bare") for _ in range(CLIENTS)]


async def _run(pid: int, steps: Sequence[Step], seconds: float) -> tuple[float, float]:
    began, cpu_before, count = time.perf_counter(), cpu_seconds(pid), 0

    async def repeat(step: Step) -> None:
        nonlocal count
        while time.perf_counter() < began + seconds:
            await step()
            count += 1

    await asyncio.gather(*map(repeat, steps))
    return count / (time.perf_counter() - began), (cpu_seconds(pid) - cpu_before) * 1000 / count
