"""What every socket shares: JSON frames, coded errors and pings.

A socket is a plain ASGI application behind Channels' router. Channels' consumers each need their
own channel, and switch to one shared thread for every frame. These share one subscription per
process (see `common.messaging.broadcast`), and stay open if Redis fails.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from datetime import datetime
from typing import Any, NamedTuple

from common import clock
from common.errors import Code, Refusal, invalid
from common.http import inputs
from common.http.admission import request_slot
from common.http.priorities import Priority
from common.http.ratelimit import ConnectionLimit
from common.http.replies import Refused, encode, error_frame, pong_frame

logger = logging.getLogger(__name__)

Frame = Mapping[str, object]
Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

# Clients send without waiting for replies. At most this many frames are read and timed ahead.
_READ_AHEAD = 32


class _Received(NamedTuple):
    raw: bytes
    at: datetime
    unanswered: ExitStack


class JsonSocket:
    """Answers one frame at a time, so replies come in order."""

    arrived_at: datetime  # of the frame that is being answered

    def __init__(self, scope: dict[str, Any], send: Send) -> None:
        self.scope, self._send = scope, send
        # Held while a frame is answered, so that no pushed frame is sent in the middle.
        self.lock = asyncio.Lock()
        self.frame_limit = ConnectionLimit("frames", burst=500, per_second=100)

    @classmethod
    async def serve(cls, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        """The ASGI application."""
        socket = cls(scope, send)
        try:
            if (await receive())["type"] == "websocket.connect":
                async with socket.lock:
                    await socket._open()
                await socket._answer_frames(receive)
        finally:
            await socket.clean_up()

    async def admit(self, headers: dict[str, str]) -> None:
        """A Refusal here, or from the first snapshot, becomes the handshake's HTTP reply."""
        raise Refusal(Code.NOT_FOUND, "There is no socket at this address.")

    def priority(self) -> Priority:
        """The priority of its first snapshot, now that the caller is known."""
        return Priority.PLAY

    async def snapshot(self) -> list[Frame]:
        raise NotImplementedError

    async def answer(self, kind: Any, body: dict[str, Any]) -> list[Frame]:
        if kind == "ping":
            return [pong_frame()]
        if kind == "sync":
            return await self.snapshot()
        raise invalid("type", "A frame's type is moves, sync or ping.")

    def while_unanswered(self, arrived_at: datetime) -> AbstractContextManager[None]:
        """Entered as a frame arrives, even behind others, and left once it is answered."""
        return nullcontext()

    def note_refusal(self, kind: Any) -> None:
        """Called for each refused frame. `kind` is None for one that could not be read."""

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
            await self._send_event("websocket.send", text=encode(frame))

    async def close(self, code: int) -> None:
        await self._send_event("websocket.close", code=code)

    async def _open(self) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in self.scope["headers"]}
        try:
            async with request_slot(Priority.PLAY):
                await self.admit(headers)
            async with request_slot(self.priority()):
                opening = await self.snapshot()
        except Refusal as refusal:
            await self._reject_handshake(refusal)
            return
        await self._send_event("websocket.accept")
        await self.send_frames(opening)

    async def _answer_frames(self, receive: Receive) -> None:
        inbox = asyncio.Queue[_Received | None](_READ_AHEAD)
        reader = asyncio.create_task(self._read_frames(receive, inbox))
        try:
            while frame := await inbox.get():
                with frame.unanswered:
                    async with self.lock:
                        self.arrived_at = frame.at
                        await self.receive(frame.raw)
        finally:
            reader.cancel()
            while not inbox.empty():
                if frame := inbox.get_nowait():
                    frame.unanswered.close()

    async def _read_frames(self, receive: Receive, inbox: asyncio.Queue[_Received | None]) -> None:
        """Times each frame as it comes, while an earlier one may be waiting for the database."""
        try:
            while (event := await receive())["type"] == "websocket.receive":
                raw, at = event.get("bytes") or (event.get("text") or "").encode(), clock.now()
                await inbox.put(frame := _Received(raw, at, ExitStack()))
                frame.unanswered.enter_context(self.while_unanswered(at))
        except Exception:
            logger.exception("A socket could not be read, and is closed")
        await inbox.put(None)

    async def _reject_handshake(self, refusal: Refusal) -> None:
        reply = Refused(refusal)
        headers = [(name.encode(), value.encode()) for name, value in reply.items()]
        await self._send_event(
            "websocket.http.response.start", status=reply.status_code, headers=headers
        )
        await self._send_event("websocket.http.response.body", body=reply.content)

    async def _send_event(self, kind: str, **fields: Any) -> None:
        # If the peer has gone, its disconnect is already on the way. Uvicorn says so with
        # a RuntimeError if they went during the handshake.
        with suppress(OSError, RuntimeError):
            await self._send({"type": kind, **fields})
