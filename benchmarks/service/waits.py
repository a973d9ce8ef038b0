"""How long a player waits for what Celery does: a deal, a place on the leaderboard, a hint."""

import asyncio
import json
import random
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from statistics import median, quantiles

import httpx
import uvloop

from benchmarks.service import load
from benchmarks.service.rig import Rig, cpu_seconds, family
from tests.support import stack
from tests.support.site import Site
from tests.support.tools import eventually

WINS, HINTS, PRACTISING, MATCHING = 30, 100, 100, 80
FIRST_START_S, START_UP_CPU_S, CROWD_S, WIN_S, HINT_S = 20, 90, 15, 2, 1
FEATURED_S = 15
# A site is idle once it uses under this share of a core for so long.
IDLE_SHARE, IDLE_FOR_S = 0.05, 12


def measure(rig: Rig) -> None:
    with rig.solver_at_rest():
        site = new_site()
        with rig.on_every_core(), ThreadPoolExecutor() as beside:
            # Starting a site waits for /healthz, which waits for every game's deals.
            featured = beside.submit(featured_daily_s, site)
            with site:
                _report_featured(rig, featured.result())
                first_start(rig, site)
                crowds(rig, site)
        wins = uvloop.run(_wins_s(load.new_bots(rig.site.port, WINS)))
        _report_slowest(rig, "a win to its row on the leaderboard", wins, WIN_S)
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


def new_site(solver_idle_s: str = "") -> Site:
    """Embedded, on the usual settings, with no data and nothing compiled."""
    return Site(
        {"FACEUP_DATA_DIR": str(stack.scratch_folder())},
        is_new=True,
        DJANGO_SETTINGS_MODULE="config.settings",
        NUMBA_CACHE_DIR=str(stack.scratch_folder()),
        FACEUP_RATE_LIMITS="on",
        FACEUP_PAR_SECONDS="",
        FACEUP_PAST_WEEK="",
        FACEUP_SOLVER_IDLE_SECONDS=solver_idle_s,
    )


def featured_daily_s(site: Site) -> float:
    """From the server's launch until a newcomer has that daily's cards."""
    with httpx.Client(base_url=f"{site.url}/api/v1") as api:

        def ask(path: str) -> load.Json | None:
            time.sleep(0.2)
            with suppress(httpx.TransportError):
                return reply.json() if (reply := api.get(path)).is_success else None
            return None

        game = eventually(lambda: ask("/games"), 60)["featured"]
        eventually(lambda: ask(f"/dailies/{game}/today"), 60)
        api.headers["Authorization"] = f"Bearer {api.post('/players').json()['token']}"
        api.post("/attempts", json={"game": game, "daily": "today"}).raise_for_status()
    return time.monotonic() - site.started_at


def _report_featured(rig: Rig, seconds: float) -> None:
    what, target = "a first start's featured daily", f"within {FEATURED_S} s"
    rig.report(what, f"playable after {seconds:.1f} s", target=target, holds=seconds <= FEATURED_S)


def first_start(rig: Rig, site: Site) -> None:
    with httpx.Client(base_url=f"{site.url}/api/v1") as api:
        games = [game["id"] for game in api.get("/games").json()["results"]]

        def seconds_until_all_have(field: str) -> float:
            for game in games:
                while not api.get(f"/dailies/{game}/today").json().get(field):
                    time.sleep(0.5)
            return time.monotonic() - site.started_at

        what = f"a first start with {len(games)} games"
        ready_s, par_s = seconds_until_all_have("date"), seconds_until_all_have("par")
    figure = f"every daily after {ready_s:.1f} s, and its par after {par_s:.1f} s"
    rig.report(what, figure, target=f"within {FIRST_START_S} s", holds=ready_s <= FIRST_START_S)
    before, spent = -1e9, _family_cpu_s(site.web.pid)
    while spent - before > IDLE_SHARE * IDLE_FOR_S and spent < 2 * START_UP_CPU_S:
        time.sleep(IDLE_FOR_S)
        before, spent = spent, _family_cpu_s(site.web.pid)
    figure, target = f"idle after {spent:.0f} CPU seconds", f"within {START_UP_CPU_S}"
    rig.report(what, figure, target=target, holds=spent <= START_UP_CPU_S)
    site.assert_no_errors()


def _family_cpu_s(pid: int) -> float:
    """Of a server and its solvers, with those that have left."""
    return cpu_seconds(pid, of_ended_children=True) + sum(map(cpu_seconds, family(pid)))


def crowds(rig: Rig, site: Site) -> None:
    """Both at once, and all on one game."""

    async def timed(play: Callable[[load.Http], Awaitable[None]], bot: load.Http) -> float:
        began = time.perf_counter()
        await asyncio.wait_for(play(bot), 4 * CROWD_S)
        return time.perf_counter() - began

    async def rush() -> list[float]:
        door, plays = load.Http(site.port), [_practise] * PRACTISING + [_match] * MATCHING
        bots = [load.Http(site.port, (await door.post("/players"))["token"]) for _ in plays]
        return await asyncio.gather(*map(timed, plays, bots))

    waits = uvloop.run(rush())
    _report_slowest(rig, f"{PRACTISING} practice starts at once", waits[:PRACTISING], CROWD_S)
    _report_slowest(rig, f"{MATCHING} quick matches beside them", waits[PRACTISING:], CROWD_S)
    site.assert_no_errors()


async def _practise(bot: load.Http) -> None:
    while True:
        try:
            await bot.post("/attempts", game="saratoga")
            return
        except AssertionError as refusal:
            await asyncio.sleep(_wait_named_in(json.loads(refusal.args[0])["error"]))


def _wait_named_in(error: load.Json) -> float:
    assert error.get("awaits_deal"), error
    return float(error["retry_after"])


async def _match(bot: load.Http) -> None:
    """Waits on the race's socket, as the page does, until the cards come."""
    race = await bot.post("/races/quick", game="saratoga")
    async with await bot.socket(f"/races/{race['id']}") as socket:
        while (frame := json.loads(await socket.recv()))["type"] != "attempt":
            assert frame["race"]["status"] != "cancelled", "a player was dropped"


async def _wins_s(bots: list[load.Http]) -> list[float]:
    waits = []
    for bot, game in zip(bots, load.games_in_turn(), strict=False):
        attempt = await bot.post("/attempts", game=game, daily="today")
        line, ranks = await load.winning_line(attempt["id"]), f"/api/v1/leaderboards/{game}/today"
        began = time.perf_counter()
        await bot.move(attempt, *line)
        while not (await bot.send("GET", f"{ranks}?league=bots&limit=1"))["me"]:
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
