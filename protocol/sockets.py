"""What every socket shares: JSON frames, coded errors, pings, and database work off the loop."""

import asyncio
import json
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import connection

from common import clock
from common.errors import Code, Refusal, database_unavailable, invalid
from protocol import payloads
from protocol.http import as_refusal
from protocol.ratelimit import Allowance

Frame = dict[str, Any]
T = TypeVar("T")

# Channels' own helper sends every socket's queries through one shared thread,
# where one slow query stalls them all.
_database_threads = ThreadPoolExecutor(8, thread_name_prefix="socket")
_LONGEST_QUEUE_S = 4


async def in_thread(work: Callable[..., T], *args: Any, threads: Executor = _database_threads) -> T:
    """Raises a Refusal if the database is down."""
    give_up_at = time.monotonic() + _LONGEST_QUEUE_S

    def run() -> T:
        # In an outage each job waits out the pool, and those behind it would wait for them all.
        if time.monotonic() > give_up_at:
            raise database_unavailable()
        try:
            return work(*args)
        except Exception as error:
            raise as_refusal(error) or error from None
        finally:
            # PostgreSQL's goes back to the pool. SQLite's is slow to open and free to keep.
            if connection.vendor != "sqlite":
                connection.close()

    return await asyncio.get_running_loop().run_in_executor(threads, run)


class JsonSocket(AsyncWebsocketConsumer):
    """Handles one frame at a time, so replies come in order."""

    async def admit(self, headers: dict[str, str]) -> None:
        """A Refusal here, or from the first snapshot, becomes the handshake's HTTP reply."""
        raise Refusal(Code.NOT_FOUND, "There is no socket at this address.")

    async def snapshot(self) -> list[Frame]:
        raise NotImplementedError

    async def answer(self, kind: Any, body: Frame) -> list[Frame]:
        if kind == "ping":
            return [{"type": "pong", "now": clock.iso(clock.now())}]
        if kind == "sync":
            return await self.snapshot()
        raise invalid("type", "A frame's type is moves, sync or ping.")

    def note_refusal(self, kind: Any) -> None:
        """Hears of each refused frame. `kind` is None for one that could not be read."""

    async def clean_up(self) -> None:
        """Runs however the socket ends."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The inherited method would give each socket a channel. These share their process's one
        # subscription (see `broadcast`), and so outlive Redis.
        self.scope, self.base_send, self.turn = scope, send, asyncio.Lock()
        self.allowance = Allowance("frames", burst=500, per_second=100)
        try:
            with suppress(StopConsumer):
                while True:
                    await self.dispatch(await receive())
        finally:
            await self.clean_up()

    async def dispatch(self, message: Any) -> None:
        # The inherited method visits the shared thread before every message.
        async with self.turn:
            await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in self.scope["headers"]}
        try:
            await self.admit(headers)
            opening = await self.snapshot()
        except Refusal as refusal:
            await self._turn_away(refusal)
            return
        await self.accept()
        await self.send_frames(opening)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        kind = None
        try:
            body = payloads.parse_object(bytes_data or (text_data or "").encode())
            kind = body.pop("type", None)
            self.allowance.spend()
            replies = await self.answer(kind, body)
        except Refusal as refusal:
            self.note_refusal(kind)
            replies = [{"type": "error", "error": refusal.to_json()}]
        await self.send_frames(replies)

    async def send_frames(self, frames: list[Frame]) -> None:
        # If the peer has gone, its disconnect is already on the way. Uvicorn says so with
        # a RuntimeError if they went during the handshake.
        with suppress(OSError, RuntimeError):
            for frame in frames:
                await self.send(json.dumps(frame, separators=(",", ":")))

    async def _turn_away(self, refusal: Refusal) -> None:
        headers = {"Content-Type": "application/json", **refusal.headers()}
        start: Any = {
            "type": "websocket.http.response.start",
            "status": refusal.code.status,
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        }
        await self.base_send(start)
        body = json.dumps({"error": refusal.to_json()}).encode()
        rest: Any = {"type": "websocket.http.response.body", "body": body}
        await self.base_send(rest)
