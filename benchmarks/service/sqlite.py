"""Moves on the embedded stack, where every commit takes the one lock and waits for the disk."""

from functools import partial
from json import dumps, loads

import uvloop
from websockets.asyncio.client import ClientConnection

from benchmarks.service import load, rates
from benchmarks.service.rig import Rig
from tests.support import stack
from tests.support.site import Site

SOCKETS = 300


class Drawer:
    """Turns Saratoga's stock for ever."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.version = socket, 0

    async def move(self) -> None:
        await self.socket.send(dumps({"type": "moves", "version": self.version, "moves": ["draw"]}))
        self.version = loads(await self.socket.recv())["attempt"]["version"]


def measure(rig: Rig) -> None:
    # Rate limits are off, or the lone socket would meet its own.
    with rig.solver_at_rest(), Site({"FACEUP_DATA_DIR": str(stack.scratch_folder())}) as site:
        rig.give_the_core_to(site)
        uvloop.run(_measure(rig, site))
        site.assert_no_errors()


async def _measure(rig: Rig, site: Site) -> None:
    bot = load.Http(site.port, (await load.Http(site.port).post("/players", bot=True))["token"])
    attempts = [await bot.post("/attempts", game="saratoga", seed=1) for _ in range(SOCKETS)]
    drawers = [Drawer(await bot.socket(f"/attempts/{attempt['id']}")) for attempt in attempts]
    for drawer in drawers:
        await drawer.socket.recv()

    async def over_rest(caller: load.Http, attempt: load.Json) -> None:
        attempt.update(await caller.move(attempt, "draw"))

    requests = [
        partial(
            over_rest,
            load.Http(site.port, bot.token),
            await bot.post("/attempts", game="saratoga", seed=1),
        )
        for _ in range(rates.CLIENTS)
    ]
    steps = {
        "SQLite, one socket, which shares no write": [drawers[0].move],
        f"SQLite, {SOCKETS} sockets": [drawer.move for drawer in drawers],
        "SQLite, over REST": requests,
    }
    await rates.compare(rig, site.web.pid, steps)
    for drawer in drawers:
        await drawer.socket.close()
