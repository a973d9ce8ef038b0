"""What a sudden crowd does to the moves of those who are playing on an embedded site."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

import uvloop
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import InvalidStatus

from benchmarks.service import crowd, visitors
from benchmarks.service.mix import Mix, visit
from benchmarks.service.rig import Rig
from benchmarks.service.visitors import Browser, Experience, Visitor
from tests.support.site import Site

PLAYING, WINNERS, SPECTATORS, JOINING_S, MOST_ADDED_S = 200, 100, 1000, 10, 0.25
# Each a second, on top of those who are playing. Any one of the last two would fill a core.
FLOOD = {"new games": 30, "pages": 150, "spectators": 150}
_FLOOD_S, _QUIET_S = 15, 10


def measure(rig: Rig) -> None:
    rig.allow_many_sockets()
    with rig.solver_at_rest(), rig.on_every_core():
        with Site(crowd.embedded(), **crowd.AS_HOSTED) as site:
            uvloop.run(_measure(rig, site))
        site.assert_no_errors()


async def _measure(rig: Rig, site: Site) -> None:
    mix = await Mix(site).open()
    playing = await mix.of(PLAYING)
    onlookers = [await visitors.guest(site.port) for _ in range(SPECTATORS)]
    wins = [await _all_but_won(mix, browser, n) for n, browser in enumerate(onlookers[:WINNERS])]
    await visit(playing, _QUIET_S)
    usual = await visit(playing, _QUIET_S)
    rig.report(f"{PLAYING} players alone", crowd.described(usual))

    def report(what: str, met: Experience) -> None:
        added_s = met.at(1, "move") - usual.at(0.5, "move")
        figure = f"the slowest move took {added_s * 1000:.0f} ms more than usual"
        holds = added_s <= MOST_ADDED_S and not any(met.refusals.values())
        target = f"at most {MOST_ADDED_S * 1000:.0f}"
        rig.report(what, f"{figure}; {crowd.described(met)}", target=target, holds=holds)

    met, _ = await _beside(playing, _QUIET_S, asyncio.gather(*(_win(*each) for each in wins)))
    report(f"{WINNERS} wins at once", met)
    joins = (
        _after(JOINING_S * n / SPECTATORS, _watch(browser, mix.race_ids[0]))
        for n, browser in enumerate(onlookers)
    )
    met, sockets = await _beside(playing, JOINING_S + 5, asyncio.gather(*joins))
    report(f"{SPECTATORS} spectators join one race", met)
    watching = [each for each in sockets if each]
    figure = f"{len(watching)} were let in"
    rig.report("of them", figure, target="all", holds=len(watching) == SPECTATORS)
    await asyncio.gather(*(each.close() for each in watching))
    await _flood(rig, mix, playing, onlookers)
    await mix.close()


async def _beside(playing: list[Visitor], seconds: float, burst: Awaitable[Any]) -> Any:
    return await asyncio.gather(visit(playing, seconds), burst)


async def _after(seconds: float, act: Awaitable[Any]) -> Any:
    await asyncio.sleep(seconds)
    return await act


async def _all_but_won(mix: Mix, browser: Browser, number: int) -> tuple[ClientConnection, str]:
    game = mix.games[number % len(mix.games)]
    attempt = await browser.call("POST", "/attempts", game=game, daily="today")
    *line, last = mix.winning_line(attempt["id"])
    await mix.move(browser, attempt, line)
    socket = await browser.socket(f"/attempts/{attempt['id']}")
    await socket.recv()
    return socket, json.dumps({"type": "moves", "version": len(line), "moves": [last]})


async def _win(socket: ClientConnection, frame: str) -> None:
    await asyncio.sleep(1)
    await socket.send(frame)
    assert json.loads(await socket.recv())["attempt"]["status"] == "won"
    await socket.close()


async def _watch(browser: Browser, race_id: str) -> ClientConnection | None:
    with suppress(InvalidStatus):
        socket = await browser.socket(f"/races/{race_id}")
        assert json.loads(await socket.recv())["type"] == "race"
        return socket
    return None


async def _flood(rig: Rig, mix: Mix, playing: list[Visitor], onlookers: list[Browser]) -> None:
    """Far more than the site can serve, none of whom waits for another's reply."""
    served = Counter[str]()

    async def come(what: str, number: int) -> None:
        known, browser = onlookers[number % SPECTATORS], Browser(mix.site.port)
        browser.cookie, browser.csrf = known.cookie, known.csrf
        if what == "spectators":
            socket = await _watch(browser, mix.race_ids[0])
            served[what] += socket is not None
            if socket:
                await socket.close()
            return
        if what == "pages":
            reply = await browser.request("GET", "/")
        else:
            wanted = {"game": mix.games[0], "seed": 1}
            reply = await browser.request("POST", "/api/v1/attempts", wanted)
        browser.hang_up()
        assert reply.status < 300 or (reply.status == 503 and reply.header("retry-after")), reply
        served[what] += reply.status < 300

    arrivals = [
        _after(number / rate, come(what, number))
        for what, rate in FLOOD.items()
        for number in range(rate * _FLOOD_S)
    ]
    met, _ = await _beside(playing, _FLOOD_S, asyncio.gather(*arrivals))
    shares = [served[what] / (rate * _FLOOD_S) for what, rate in FLOOD.items()]
    figure = ", ".join(f"{share:.0%} of {what}" for what, share in zip(FLOOD, shares, strict=True))
    figure += f" served; {met.refusals['move']} moves refused; {crowd.described(met)}"
    in_order = shares == sorted(shares, reverse=True) and shares[-1] < 1
    holds = in_order and not met.refusals["move"]
    rig.report("a flood", figure, target="shed in order, and no move refused", holds=holds)
    began = time.perf_counter()
    met = await visit(playing, _QUIET_S)
    figure = f"{crowd.described(met)}, in the next {time.perf_counter() - began:.0f} s"
    rig.report("after it", figure, target="none refused", holds=not any(met.refusals.values()))
