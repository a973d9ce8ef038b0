"""What an open socket adds to the web process's resident memory."""

import asyncio

import uvloop

from benchmarks.service import load
from benchmarks.service.rig import Rig

SOCKETS = 2_000
EACH_PLAYER = 20
TARGET_KIB = 100


def measure(rig: Rig) -> None:
    rig.allow_many_sockets()
    with rig.solver_at_rest():
        uvloop.run(_measure(rig, load.new_bots(rig.site.port, SOCKETS // EACH_PLAYER)))


async def _measure(rig: Rig, bots: list[load.Http]) -> None:
    games = [(bot, await bot.post("/attempts", game="saratoga", seed=1)) for bot in bots]
    before = rig.server_kib()
    sockets = [
        await bot.socket(f"/attempts/{attempt['id']}") for bot, attempt in games * EACH_PLAYER
    ]
    # Long enough for a round of heartbeats.
    await asyncio.sleep(12)
    each = (rig.server_kib() - before) / len(sockets)
    for socket in sockets:
        await socket.send('{"type": "ping"}')
        await socket.recv()
        assert '"pong"' in str(await socket.recv())
        await socket.close()
    figure = f"{each:.0f} KiB each, over a process of {before // 1024} MiB"
    target = f"under {TARGET_KIB} KiB"
    rig.report(f"{len(sockets):,} idle sockets", figure, target=target, holds=each < TARGET_KIB)
