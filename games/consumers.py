from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import connection

from accounts.sockets import PlayerSocket
from common import clock
from common.errors import Code, Refusal
from games import inputs, replies, selectors
from games.services import play
from protocol.sockets import Frame
from protocol.threads import in_thread

# Each waits while its batch is in the write queue, so this many can share a write.
_movers = ThreadPoolExecutor(128, thread_name_prefix="move")


class MovesSocket(PlayerSocket):
    """Takes moves on one attempt. Clients send them without waiting for replies."""

    attempt_id: str | None = None
    # After a refusal, the frames in flight were made for a board that never came to be.
    awaits_sync = False

    async def attempt_snapshot(self, attempt_id: str) -> Frame:
        """From now on, the socket's moves are for this attempt."""
        self.attempt_id = attempt_id
        frame = await in_thread(self._read_snapshot, attempt_id)
        self.awaits_sync = False
        return frame

    async def answer(self, kind: Any, body: dict[str, Any]) -> list[Frame]:
        if kind != "moves":
            return await super().answer(kind, body)
        if self.attempt_id is None:
            raise Refusal(Code.INVALID_REQUEST, "You have no game in play on this socket.")
        if self.awaits_sync:
            raise await in_thread(self._sync_first, self.attempt_id)
        sent = inputs.Batch.read(body)
        batch = play.Batch(self.player, self.attempt_id, sent["version"], sent["moves"])
        return [await in_thread(_move, batch, threads=_movers)]

    def note_refusal(self, kind: Any) -> None:
        if kind == "moves":
            self.awaits_sync = True

    def _read_snapshot(self, attempt_id: str) -> Frame:
        return replies.snapshot_frame(selectors.own_attempt(self.player, attempt_id), clock.now())

    def _sync_first(self, attempt_id: str) -> Refusal:
        message = 'An earlier frame was refused. Send {"type": "sync"} before more moves.'
        attempt = selectors.own_attempt(self.player, attempt_id)
        return replies.version_conflict(attempt, message, clock.now())


class AttemptSocket(MovesSocket):
    async def snapshot(self) -> list[Frame]:
        return [await self.attempt_snapshot(self.route_id)]


def _move(batch: play.Batch) -> Frame:
    try:
        return replies.attempt_frame(play.make_moves(batch), clock.now())
    finally:
        if connection.vendor == "sqlite":
            connection.close()  # these threads are many, and seldom need one
