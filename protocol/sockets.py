"""What every socket shares: JSON frames, coded errors and pings.

A socket is a plain ASGI application behind Channels' router. Channels' consumers would take a
channel each, and visit one shared thread before every frame. These share their process's one
subscription (see `messaging.broadcast`), and so outlive Redis.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from common.errors import Code, Refusal, invalid
from protocol import inputs
from protocol.crowding import admission
from protocol.priorities import Priority
from protocol.ratelimit import ConnectionLimit
from protocol.replies import Refused, encode, error_frame, pong_frame

Frame = Mapping[str, object]
Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]


class JsonSocket:
    """Handles one frame at a time, so replies come in order."""

    def __init__(self, scope: dict[str, Any], send: Send) -> None:
        self.scope, self._send = scope, send
        # Held while a frame is answered, and by anything else that must not come in between.
        self.turn = asyncio.Lock()
        self.frame_limit = ConnectionLimit("frames", burst=500, per_second=100)

    @classmethod
    async def serve(cls, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        """The ASGI application."""
        socket = cls(scope, send)
        try:
            while (event := await receive())["type"] != "websocket.disconnect":
                async with socket.turn:
                    if event["type"] == "websocket.connect":
                        await socket._open()
                    else:
                        await socket.receive(event.get("bytes") or (event["text"] or "").encode())
        finally:
            await socket.clean_up()

    async def admit(self, headers: dict[str, str]) -> None:
        """A Refusal here, or from the first snapshot, becomes the handshake's HTTP reply."""
        raise Refusal(Code.NOT_FOUND, "There is no socket at this address.")

    def need(self) -> Priority:
        return Priority.PLAY

    def priority(self) -> Priority:
        """How pressing its first snapshot is, now that the caller is known."""
        return self.need()

    async def snapshot(self) -> list[Frame]:
        raise NotImplementedError

    async def answer(self, kind: Any, body: dict[str, Any]) -> list[Frame]:
        if kind == "ping":
            return [pong_frame()]
        if kind == "sync":
            return await self.snapshot()
        raise invalid("type", "A frame's type is moves, sync or ping.")

    def note_refusal(self, kind: Any) -> None:
        """Hears of each refused frame. `kind` is None for one that could not be read."""

    async def clean_up(self) -> None:
        """Runs however the socket ends."""

    async def receive(self, raw: bytes) -> None:
        kind = None
        try:
            body = inputs.parse_object(raw)
            kind = body.pop("type", None)
            self.frame_limit.spend()
            replies = await self.answer(kind, body)
        except Refusal as refusal:
            self.note_refusal(kind)
            replies = [error_frame(refusal)]
        await self.send_frames(replies)

    async def send_frames(self, frames: list[Frame]) -> None:
        for frame in frames:
            await self._tell("websocket.send", text=encode(frame))

    async def close(self, code: int) -> None:
        await self._tell("websocket.close", code=code)

    async def _open(self) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in self.scope["headers"]}
        try:
            async with admission(Priority.PLAY):
                await self.admit(headers)
            async with admission(self.priority()):
                opening = await self.snapshot()
        except Refusal as refusal:
            await self._turn_away(refusal)
            return
        await self._tell("websocket.accept")
        await self.send_frames(opening)

    async def _turn_away(self, refusal: Refusal) -> None:
        reply = Refused(refusal)
        headers = [(name.encode(), value.encode()) for name, value in reply.items()]
        await self._tell("websocket.http.response.start", status=reply.status_code, headers=headers)
        await self._tell("websocket.http.response.body", body=reply.content)

    async def _tell(self, kind: str, **fields: Any) -> None:
        # If the peer has gone, its disconnect is already on the way. Uvicorn says so with
        # a RuntimeError if they went during the handshake.
        with suppress(OSError, RuntimeError):
            await self._send({"type": kind, **fields})
