"""The memory and disk of an embedded site, and what its sleeping solver costs a hint."""

import asyncio
import json
import random
import re
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, ExitStack, closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from statistics import median

import httpx
import uvloop

from benchmarks.service import load, waits
from benchmarks.service.rig import Rig, family, resident_bytes
from tests.support.site import Site
from tests.support.tools import eventually

MB = 1_000_000
IDLE_TARGET_MB = 200
# Shorter than the default, so that the solver can leave many times in one run.
SOLVER_IDLE_S = 10
QUIET_FOR_S = 40
PLAYERS, AT_ONCE, HINTS, LOOKS_FOR_S = 200, 50, 3, 3
OFF_THE_PAR_LINE = 4  # random moves
PAGES = ("/", "/archive/saratoga", "/leaderboards/saratoga", "/tournaments", "/daily/saratoga")
# The solver is slow to decide these, so its tables grow.
HARD_DEALS = (("saratoga", 22), ("canfield", 9), ("good-measure", 58), ("good-measure", 84))


def measure(rig: Rig) -> None:
    site = waits.new_site(str(SOLVER_IDLE_S))
    site.environment["FACEUP_RATE_LIMITS"] = "off"  # one address plays for everyone
    with rig.solver_at_rest(), rig.on_every_core(), ExitStack() as running:
        with _peak(rig, site, "a first start"):
            running.enter_context(site)
            _wait_until_quiet(site)
        _report_idle(rig, site, "a new site, idle")
        before = _stored_bytes(site)
        with _peak(rig, site, f"{PLAYERS} players, {AT_ONCE} at a time"):
            moves = uvloop.run(_play(site))
            each = (_stored_bytes(site) - before) / PLAYERS / 1000
            uvloop.run(_tax_both_solvers(site))
            _wait_until_quiet(site)
        _report_idle(rig, site, "the same site, idle again")
        rig.report("a new site's database", f"{before / MB:.1f} MB")
        rig.report(f"a player with a won game of {moves:.0f} moves", f"{each:.0f} kB on disk")
        for what, is_foreseen in (("as a game opens", True), ("only by the hint", False)):
            seeds = range(7000 + 100 * is_foreseen, 7000 + 100 * is_foreseen + HINTS)
            times = [uvloop.run(_first_hint_s(site, seed, is_foreseen)) for seed in seeds]
            rig.report(f"a first hint, with the solver woken {what}", f"{median(times):.2f} s")
        site.assert_no_errors()


def _megabytes(site: Site) -> float:
    return sum(map(resident_bytes, family(site.web.pid))) / MB


def _report_idle(rig: Rig, site: Site, what: str) -> None:
    held, target = _megabytes(site), f"at most {IDLE_TARGET_MB} MB"
    rig.report(what, f"{held:.0f} MB", target=target, holds=held <= IDLE_TARGET_MB)


@contextmanager
def _peak(rig: Rig, site: Site, what: str) -> Iterator[None]:
    samples, done = [0.0], threading.Event()

    def sample() -> None:
        while not done.wait(0.1):
            with suppress(OSError, AttributeError):  # a process has just gone, or is yet to come
                samples.append(_megabytes(site))

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield
    finally:
        done.set()
    rig.report(what, f"{max(samples):.0f} MB at the peak")


def _wait_until_quiet(site: Site, for_s: float = QUIET_FOR_S) -> None:
    """Until it has had no solver for a while. Probes come all along, as from a monitor."""
    busy_at = time.monotonic()

    def is_quiet() -> bool:
        nonlocal busy_at
        time.sleep(0.5)
        if not monitor.get("/readyz").is_success or len(family(site.web.pid)) > 1:
            busy_at = time.monotonic()
        return time.monotonic() - busy_at > for_s

    with httpx.Client(base_url=site.url, timeout=30) as monitor:
        eventually(is_quiet, 900)


def _query(site: Site, sql: str, *parameters: str) -> list[tuple]:
    path = Path(site.environment["FACEUP_DATA_DIR"], "faceup.sqlite3")
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql, parameters).fetchall()


def _stored_bytes(site: Site) -> int:
    return _query(site, "PRAGMA page_count")[0][0] * _query(site, "PRAGMA page_size")[0][0]


async def _new_player(site: Site) -> load.Http:
    return load.Http(site.port, (await load.Http(site.port).post("/players"))["token"])


async def _play(site: Site) -> float:
    """Each loads pages and a picture, and wins a daily move by move. Gives the mean length."""
    seats = asyncio.Semaphore(AT_ONCE)
    solution = (
        "SELECT solution FROM games_deal d JOIN games_attempt a ON deal_id = d.id AND a.id = ?"
    )

    async def visit(browser: httpx.AsyncClient, game: str) -> int:
        async with seats:
            for page in PAGES:
                html = (await browser.get(page)).raise_for_status().text
            for picture in re.findall(r'/previews/[^"]+', html):
                (await browser.get(picture)).raise_for_status()
            player = await _new_player(site)
            attempt = await player.post("/attempts", game=game, daily="today")
            line = _query(site, solution, attempt["id"])[0][0].split()
            async with await player.socket(f"/attempts/{attempt['id']}") as socket:
                await socket.recv()
                for version, move in enumerate(line):
                    await socket.send(
                        json.dumps({"type": "moves", "version": version, "moves": [move]})
                    )
                    assert json.loads(await socket.recv())["type"] == "attempt"
            return len(line)

    fresh = httpx.Limits(max_keepalive_connections=0)
    async with httpx.AsyncClient(base_url=site.url, timeout=60, limits=fresh) as browser:
        games = islice(load.games_in_turn(), PLAYERS)
        lengths = await asyncio.gather(*(visit(browser, game) for game in games))
    while _query(site, "SELECT 1 FROM games_attempt WHERE awaits_tally"):
        await asyncio.sleep(0.5)
    return sum(lengths) / PLAYERS


async def _tax_both_solvers(site: Site) -> None:
    """One looks for each deal's par, while the other looks for its hint."""
    player = await _new_player(site)
    for game, seed in HARD_DEALS:
        await _hint(player, await player.post("/attempts", game=game, seed=seed))


async def _hint(player: load.Http, attempt: load.Json) -> None:
    """Asks again when the browser would."""
    while "verdict" not in (reply := await player.post(f"/attempts/{attempt['id']}/hint")):
        await asyncio.sleep(reply["retry_after"])


async def _first_hint_s(site: Site, seed: int, is_foreseen: bool) -> float:
    player = await _new_player(site)
    attempt = await player.post("/attempts", game="bakers-dozen", seed=seed)
    dice = random.Random(seed)
    for _ in range(OFF_THE_PAR_LINE):  # on which a hint needs no search
        attempt = await player.move(attempt, dice.choice(attempt["legal_moves"]))
    await asyncio.to_thread(_wait_until_quiet, site, 2)
    async with AsyncExitStack() as table:
        if is_foreseen:
            await table.enter_async_context(await player.socket(f"/attempts/{attempt['id']}"))
            await asyncio.sleep(LOOKS_FOR_S)
        began = time.perf_counter()
        await _hint(player, attempt)
        return time.perf_counter() - began
