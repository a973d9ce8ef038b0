"""A crowd presses start as a tournament begins. Every worker runs, the solver's too."""

import asyncio
import json
import secrets
import time
from datetime import timedelta
from statistics import median

import uvloop
from websockets.asyncio.client import ClientConnection

from benchmarks.service import load
from benchmarks.service.rig import Rig, cpu_seconds
from common import clock

ENTRANTS = 500
TARGET_S = 10
# Longer than the server keeps an idle connection, so that each press has to open its own.
LOBBY_S = 8
TERMS = {"name": "Crowd", "game": "saratoga", "deals": 3, "duration_s": 1200}


def measure(rig: Rig) -> None:
    rig.allow_many_sockets()
    what = f"{ENTRANTS} entrants press start at once"
    for label, all_watch in ((what, False), ("the same, all watching the standings", True)):
        uvloop.run(_measure(rig, label, load.new_bots(rig.site.port, ENTRANTS), all_watch))


async def _measure(rig: Rig, what: str, bots: list[load.Http], all_watch: bool) -> None:
    host, tomorrow = bots[0], clock.iso(clock.now() + timedelta(days=1))
    made = await host.post("/tournaments", **TERMS, starts_at=tomorrow)
    path = f"/tournaments/{made['id']}"
    for bot in bots:
        await bot.post(f"{path}/join")
    sockets = [await bot.socket(path) for bot in bots if all_watch]
    watchers = [asyncio.create_task(_until_shown_playing(socket)) for socket in sockets]
    start = clock.now() + timedelta(seconds=LOBBY_S)
    await load.Http(host.port, host.token).send(
        "PATCH", f"/api/v1{path}", {"starts_at": clock.iso(start)}
    )
    await asyncio.sleep((start - clock.now()).total_seconds())

    cpu_before = cpu_seconds(rig.site.web.pid)
    presses = asyncio.gather(*(_press(bot, path) for bot in bots))
    ends, refusals = zip(*await asyncio.wait_for(presses, 12 * TARGET_S), strict=True)
    cpu_ms = (cpu_seconds(rig.site.web.pid) - cpu_before) * 1000 / ENTRANTS
    waits = [end - start.timestamp() for end in ends]
    figure = (
        f"cards after a median of {median(waits):.1f} s, the last after {max(waits):.1f} s; "
        f"{cpu_ms:.1f} ms of CPU each, and {sum(refusals)} told to try again"
    )
    rig.report(what, figure, target=f"within {TARGET_S} s", holds=max(waits) <= TARGET_S)
    if watchers:
        shown_at = max(await asyncio.wait_for(asyncio.gather(*watchers), 6 * TARGET_S))
        rig.report("  every socket showed its own game", f"{shown_at - start.timestamp():.1f} s")
    await asyncio.gather(*(socket.close() for socket in sockets))


async def _press(bot: load.Http, path: str) -> tuple[float, int]:
    """Asks as the client does. Returns when the cards came, and after how many refusals."""
    key, refusals = secrets.token_urlsafe(), 0
    while True:
        try:
            attempt = await bot.send("POST", f"/api/v1{path}/next", key=key)
        except AssertionError as refusal:
            error = json.loads(refusal.args[0])["error"]
            assert "retry_after" in error, error
            refusals += 1
            await asyncio.sleep(error["retry_after"])
        else:
            assert attempt["board"]["tableau"]
            return time.time(), refusals


async def _until_shown_playing(socket: ClientConnection) -> float:
    """The socket stays open afterwards, and the server goes on sending to it."""
    async for text in socket:
        frame = json.loads(text)
        assert frame["type"] == "standings", frame
        if frame["tournament"]["entry"]["attempt"]:
            return time.time()
    raise AssertionError("a socket was closed")
