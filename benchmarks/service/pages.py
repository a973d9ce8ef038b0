"""What the pages that everyone opens cost an embedded site, with a long leaderboard behind them."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from statistics import median

import uvloop

from benchmarks.service import crowd, rates
from benchmarks.service.mix import Mix
from benchmarks.service.rig import Rig
from benchmarks.service.visitors import Browser
from tests.support.site import Site

TIMES_THE_FIRST = 2
ROWS, GAME = 50_000, "saratoga"
_BOARD, _API = f"/leaderboards/{GAME}?", f"/api/v1/leaderboards/{GAME}/today?"
_LAST = f"offset={ROWS - 50}"
_ROUNDS, _ROUND_S, _CLIENTS = 5, 2, 4


def measure(rig: Rig) -> None:
    with rig.solver_at_rest():
        with rig.on_every_core():
            site = Site(crowd.embedded(), **crowd.AS_HOSTED).__enter__()
        try:
            costs = uvloop.run(_costs_ms(rig, site))
            site.assert_no_errors()
        finally:
            site.kill()
    bare = costs.pop(rates.BARE)
    for what, cost in costs.items():
        if "last" in what:
            ratio = cost / costs[what.replace("last", "first")]
            figure = f"{cost:.1f} ms, {ratio:.2f} times the first"
            rig.report(
                what, figure, target=f"at most {TIMES_THE_FIRST}", holds=ratio <= TIMES_THE_FIRST
            )
        else:
            rig.report(what, f"{cost:.1f} ms, {cost / bare:.2f} times bare")


async def _costs_ms(rig: Rig, site: Site) -> dict[str, float]:
    with rig.on_every_core():
        winners = (await Mix(site).open()).winners
        site.call("fill_leaderboard", GAME, ROWS)
    winners, members = winners[:-10], winners[-10:]
    code = (await members[0].call("POST", "/clubs", name="The Aces", approval=False))["code"]
    for member in members[1:]:
        await member.call("POST", "/clubs/join", code=code)
    rig.give_the_core_to(site)
    pages = {
        rates.BARE: ([Browser(rig.bare_port) for _ in winners], "/bare"),
        "the home page, for a stranger": ([Browser(site.port) for _ in winners], "/"),
        "the home page, for a winner of every daily": (winners, "/"),
        "the home page, for one who is in a club too": (members, "/"),
        "a leaderboard's first page": (winners, _BOARD),
        "a leaderboard's last page": (winners, _BOARD + _LAST),
        "a leaderboard's first page, as JSON": (winners, _API),
        "a leaderboard's last page, as JSON": (winners, _API + _LAST),
    }
    costs = defaultdict(list)
    for _ in range(_ROUNDS):
        for what, (browsers, path) in pages.items():
            costs[what].append(await _cost_ms(browsers, path))
    return {what: median(each) for what, each in costs.items()}


async def _cost_ms(browsers: Sequence[Browser], path: str) -> float:
    """The server is kept busy, so that a page's time is all its own."""
    began, count = time.perf_counter(), 0

    async def read(own: Sequence[Browser]) -> None:
        nonlocal count
        while time.perf_counter() < began + _ROUND_S:
            reply = await own[count % len(own)].request("GET", path)
            assert reply.status == 200, reply
            count += 1

    await asyncio.gather(*(read(browsers[start::_CLIENTS]) for start in range(_CLIENTS)))
    return (time.perf_counter() - began) * 1000 / count
