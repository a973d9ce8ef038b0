"""People in browsers, as a site sees them: a cookie, an address of their own, and a steady pace.

They use only the public routes, so that they can visit any release.
"""

import asyncio
import gzip
import json
import random
import re
import secrets
import time
from collections import defaultdict
from dataclasses import dataclass, field
from ipaddress import IPv4Address
from itertools import count
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection, connect

Json = dict[str, Any]

MOVE_EVERY_S, PAGE_EVERY_S, HINT_EVERY_S = 1, 5, 30
_LONGEST_LINE, _SHARE_UNDONE = 40, 0.1
_addresses = (str(IPv4Address("127.0.1.1") + step) for step in count())
_dice = random.Random(1)


class Reply(NamedTuple):
    status: int
    head: str
    content: bytes

    def json(self) -> Json:
        return dict(json.loads(self.content))

    def header(self, name: str) -> str | None:
        found = re.search(rf"(?im)^{name}: *(.*?)\r$", self.head)
        return found[1] if found else None


class Browser:
    def __init__(self, port: int) -> None:
        self.port, self.address, self.csrf = port, next(_addresses), secrets.token_hex(16)
        self.cookie = f"faceup_csrf={self.csrf}"
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._used_at = 0.0

    async def become_a_guest(self) -> "Browser":
        reply = await self.request("POST", "/api/v1/guests")
        assert reply.status == 201, reply
        jar = {"faceup_csrf": self.csrf}
        jar |= dict(re.findall(r"(?im)^set-cookie: *(\w+)=(\w+)", reply.head))
        self.cookie = "; ".join(map("=".join, jar.items()))
        self.csrf = jar["faceup_csrf"]
        return self

    async def request(self, method: str, path: str, body: Json | None = None) -> Reply:
        reader, writer = await self._connection()
        content = json.dumps(body) if body else ""
        writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nCookie: {self.cookie}\r\n"
            f"X-CSRFToken: {self.csrf}\r\nAccept-Encoding: gzip\r\n"
            f"Content-Length: {len(content)}\r\n\r\n{content}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        reply = Reply(int(head.split()[1]), head, b"")
        if length := reply.header("content-length"):
            received = await reader.readexactly(int(length))
        else:
            received = b""
            while size := int(await reader.readline(), 16):
                received += (await reader.readexactly(size + 2))[:-2]
            await reader.readline()
        self._used_at = time.monotonic()
        is_packed = reply.header("content-encoding") == "gzip"
        return reply._replace(content=gzip.decompress(received) if is_packed else received)

    async def call(self, method: str, path: str, **body: Any) -> Json:
        """Comes back when it is told to, as the site's own pages do."""
        while (reply := await self.request(method, f"/api/v1{path}", body)).status in (202, 503):
            await asyncio.sleep(float(reply.header("retry-after") or 1))
        assert reply.status < 300, reply
        return reply.json()

    async def socket(self, path: str) -> ClientConnection:
        site = f"127.0.0.1:{self.port}"
        return await connect(
            f"ws://{site}/ws/v1{path}",
            additional_headers={"Cookie": self.cookie, "Origin": f"http://{site}"},
            local_addr=(self.address, 0),
            proxy=None,
            max_queue=None,
            open_timeout=60,
            ping_interval=None,
        )

    async def _connection(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        # The server hangs up on one that is idle for 5 seconds.
        if self._streams and time.monotonic() - self._used_at > 4:
            self.hang_up()
        if self._streams is None:
            local = (self.address, 0)
            self._streams = await asyncio.open_connection("127.0.0.1", self.port, local_addr=local)
        return self._streams

    def hang_up(self) -> None:
        if self._streams:
            self._streams[1].close()
            self._streams = None


@dataclass
class Experience:
    """What a crowd met with. Each delay counts from when its action was due."""

    delays: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    refusals: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))

    def note(self, what: str, due: float, *, is_refused: bool = False) -> None:
        self.delays[what].append(time.perf_counter() - due)
        self.refusals[what] += is_refused

    def at(self, share: float, what: str) -> float:
        ordered = sorted(self.delays[what])
        return ordered[min(len(ordered) - 1, int(share * len(ordered)))]


class Visitor:
    async def visit(self, seconds: float, met: Experience) -> None:
        raise NotImplementedError

    async def leave(self) -> None:
        pass


async def at_a_pace(every_s: float, seconds: float, act: Any, met: Experience) -> None:
    """Begins at a random moment of the first period, and drops what it is too late to begin."""
    began = time.perf_counter()
    due = began + _dice.uniform(0, every_s)
    while max(due, time.perf_counter()) < began + seconds:
        await asyncio.sleep(due - time.perf_counter())
        await act(due, met)
        due += every_s


class Mover(Visitor):
    """Plays at random, a move a second, and restarts before it could finish."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.attempt = socket, Json()
        self._replies = asyncio.Queue[Json]()
        self._listener = asyncio.create_task(self._listen())

    async def is_dealt(self) -> None:
        self.attempt = (await self._replies.get())["attempt"]

    async def visit(self, seconds: float, met: Experience) -> None:
        await at_a_pace(MOVE_EVERY_S, seconds, self._move, met)

    async def leave(self) -> None:
        await self.socket.close()

    async def _move(self, due: float, met: Experience) -> None:
        legal, made = self.attempt["legal_moves"], self.attempt["moves"]
        if not legal or made >= _LONGEST_LINE:
            move = "restart"
        else:
            move = "undo" if made and _dice.random() < _SHARE_UNDONE else _dice.choice(legal)
        frame = {"type": "moves", "version": self.attempt["version"], "moves": [move]}
        await self.socket.send(json.dumps(frame))
        reply = await asyncio.wait_for(self._replies.get(), 120)
        met.note("move", due, is_refused=reply["type"] == "error")
        while reply["type"] == "error":
            await self.socket.send(json.dumps({"type": "sync"}))
            reply = await self._replies.get()
        self.attempt = reply["attempt"]

    async def _listen(self) -> None:
        async for text in self.socket:
            if (frame := json.loads(text))["type"] != "race":
                self._replies.put_nowait(frame)


class Practiser(Mover):
    browser: Browser

    async def visit(self, seconds: float, met: Experience) -> None:
        hints = at_a_pace(HINT_EVERY_S, seconds, self._ask, met)
        await asyncio.gather(super().visit(seconds, met), hints)

    async def _ask(self, due: float, met: Experience) -> None:
        """Once: they have moved on before it would be time to ask again."""
        reply = await self.browser.request("POST", f"/api/v1/attempts/{self.attempt['id']}/hint")
        met.note("hint", due, is_refused=reply.status >= 300)


class Reader(Visitor):
    def __init__(self, browser: Browser, games: list[str]) -> None:
        self.browser, self.games = browser, games

    async def visit(self, seconds: float, met: Experience) -> None:
        await at_a_pace(PAGE_EVERY_S, seconds, self._read, met)

    async def _read(self, due: float, met: Experience) -> None:
        path = _dice.choice(("/", f"/leaderboards/{_dice.choice(self.games)}"))
        reply = await self.browser.request("GET", path)
        met.note("page", due, is_refused=reply.status != 200)


async def guest(port: int) -> Browser:
    return await Browser(port).become_a_guest()


async def daily_player(port: int, game: str) -> Mover:
    browser = await guest(port)
    attempt = await browser.call("POST", "/attempts", game=game, daily="today")
    mover = Mover(await browser.socket(f"/attempts/{attempt['id']}"))
    await mover.is_dealt()
    return mover


async def practiser(port: int, game: str) -> Practiser:
    browser = await guest(port)
    attempt = await browser.call("POST", "/attempts", game=game, seed=_dice.randrange(1, 30_000))
    player = Practiser(await browser.socket(f"/attempts/{attempt['id']}"))
    player.browser = browser
    await player.is_dealt()
    return player


async def rivals(game: str, hosts_port: int, friends_port: int) -> tuple[str, list[Mover]]:
    """Their race's id, and the two of them. Their cards come after its countdown."""
    host, friend = await guest(hosts_port), await guest(friends_port)
    race_id = (await host.call("POST", "/races", game=game, time_limit_s=3600))["id"]
    await friend.call("POST", f"/races/{race_id}/join")
    racers = [Mover(await each.socket(f"/races/{race_id}")) for each in (host, friend)]
    for each in (host, friend):
        await each.call("POST", f"/races/{race_id}/ready")
    return race_id, racers
