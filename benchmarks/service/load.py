"""Light clients that play real games. httpx would cost more CPU than the server does."""

import asyncio
import json
import time
from collections.abc import Iterator
from itertools import cycle
from typing import Any

from asgiref.sync import sync_to_async
from websockets.asyncio.client import ClientConnection, connect

from accounts.services import players, tokens
from faceup_engine.variants import GAMES
from games.models import Attempt, SeedKind
from games.services import reserve, supply

Json = dict[str, Any]


class Http:
    """One kept-alive connection."""

    def __init__(self, port: int, token: str = "") -> None:
        self.port, self.token = port, token
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, method: str, path: str, body: Json | None = None, key: str = "") -> Json:
        if self.streams is None or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        content = json.dumps(body) if body else ""
        keyed = f"Idempotency-Key: {key}\r\n" if key else ""
        writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {self.token}\r\n"
            f"{keyed}Content-Length: {len(content)}\r\n\r\n{content}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        if b"content-length:" in head:
            reply = await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        else:
            reply = (await reader.readuntil(b"\r\n0\r\n\r\n")).split(b"\r\n")[1]
        assert head.startswith(b"http/1.1 2"), reply
        return dict(json.loads(reply))

    async def post(self, path: str, **body: Any) -> Json:
        return await self.send("POST", f"/api/v1{path}", body)

    async def move(self, attempt: Json, *moves: str) -> Json:
        path = f"/attempts/{attempt['id']}/moves"
        return await self.post(path, version=attempt["version"], moves=moves)

    async def socket(self, path: str) -> ClientConnection:
        headers = {"Authorization": f"Bearer {self.token}"}
        url = f"ws://127.0.0.1:{self.port}/ws/v1{path}"
        return await connect(url, additional_headers=headers, proxy=None, max_queue=None)


def new_bots(port: int, count: int) -> list[Http]:
    """Made in the database, since one address may not sign up this many."""
    return [Http(port, tokens.issue(players.create_player(bot=True))[1]) for _ in range(count)]


def games_in_turn() -> Iterator[str]:
    return cycle(GAMES)


@sync_to_async
def winning_line(attempt_id: str) -> list[str]:
    return Attempt.objects.get(pk=attempt_id).deal.solution.split()


class Racer:
    """Plays the winning line up to its last move, restarts, and plays it again."""

    rival: "Racer"

    def __init__(self, bot: Http) -> None:
        self.bot = bot
        self.version = self.moves = self.rival_moves = 0
        self.has_heard = asyncio.Event()

    async def sit_down(self, race_id: str, seat: int) -> None:
        self.socket = await self.bot.socket(f"/races/{race_id}")
        while (frame := json.loads(await self.socket.recv()))["type"] != "attempt":
            pass
        self.actions = cycle([*(await winning_line(frame["attempt"]["id"]))[:-1], "restart"])
        self.replies: asyncio.Queue[Json] = asyncio.Queue()
        self.listener = asyncio.create_task(self._listen(rival_seat=1 - seat))

    async def move(self) -> float:
        """Returns once the rival has seen it, so no push is merged away. Gives that delay."""
        action = next(self.actions)
        self.moves = 0 if action == "restart" else self.moves + 1
        sent_at = time.perf_counter()
        frame = {"type": "moves", "version": self.version, "moves": [action]}
        await self.socket.send(json.dumps(frame))
        while self.rival.rival_moves != self.moves:
            self.rival.has_heard.clear()
            await asyncio.wait_for(self.rival.has_heard.wait(), 20)
        delay = time.perf_counter() - sent_at
        self.version = (await self.replies.get())["attempt"]["version"]
        return delay

    async def _listen(self, rival_seat: int) -> None:
        async for text in self.socket:
            frame = json.loads(text)
            assert frame["type"] != "error", frame
            if frame["type"] == "race":
                self.rival_moves = frame["race"]["racers"][rival_seat]["moves"]
                self.has_heard.set()
            else:
                self.replies.put_nowait(frame)


async def start_races(bots: list[Http]) -> list[Racer]:
    """Two to a race, with their sockets open and their cards dealt."""
    for game in GAMES.values():
        wanted = len(bots) // 2 + reserve.KEPT_FOR_RATED
        await sync_to_async(supply.add_to_reserve)(game, SeedKind.SECRET, wanted)
    racers, seatings = [Racer(bot) for bot in bots], []
    for first, second, game in zip(racers[::2], racers[1::2], games_in_turn(), strict=False):
        first.rival, second.rival = second, first
        race_id = (await first.bot.post("/races", game=game, time_limit_s=1800))["id"]
        await second.bot.post(f"/races/{race_id}/join")
        for seat, racer in enumerate((first, second)):
            await racer.bot.post(f"/races/{race_id}/ready")
            seatings.append(racer.sit_down(race_id, seat))
    await asyncio.gather(*seatings)
    return racers


async def end_races(racers: list[Racer]) -> None:
    await asyncio.gather(*(racer.socket.close() for racer in racers))
