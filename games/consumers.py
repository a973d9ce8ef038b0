import time
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import datetime
from functools import cached_property
from typing import Any

from django.conf import settings

from accounts.sockets import PlayerSocket
from common import clock
from common.errors import Code, Refusal
from common.http.admission import time_move
from common.http.ratelimit import address_of_socket
from common.http.sockets import Frame
from common.http.threads import run_blocking
from common.messaging.broadcast import spawn
from games import inputs, replies, selectors
from games.models import Attempt, Mode
from games.services import arrivals, play
from games.signals import practice_game_open

# After this long without a move, an open practice game no longer keeps the solver loaded.
MAX_IDLE_S = 30 * 60


class MovesSocket(PlayerSocket):
    """Takes moves on one attempt. Clients send them without waiting for replies."""

    attempt_id: str | None = None
    # Set when a move is refused. Later frames depend on it, so they are refused until a sync.
    awaits_sync = False

    @cached_property
    def address(self) -> str:
        return address_of_socket(self.scope)

    async def attempt_snapshot(self, attempt_id: str) -> Frame:
        """From now on, the socket's moves are for this attempt."""
        self.attempt_id = attempt_id
        frame = await run_blocking(self._read_snapshot, attempt_id)
        self.awaits_sync = False
        return frame

    async def answer(self, kind: Any, body: dict[str, Any]) -> list[Frame]:
        if kind != "moves":
            return await super().answer(kind, body)
        if self.attempt_id is None:
            raise Refusal(Code.INVALID_REQUEST, "You have no game in play on this socket.")
        if self.awaits_sync:
            raise await run_blocking(self._needs_sync, self.attempt_id)
        sent = inputs.Batch.read(body)
        batch = play.Batch(
            self.player,
            self.attempt_id,
            sent["version"],
            sent["moves"],
            arrived_at=self.arrived_at,
            address=self.address,
        )
        with time_move():
            return [await play.make_moves_async(batch, _attempt_frame)]

    def while_unanswered(self, arrived_at: datetime) -> AbstractContextManager[None]:
        return arrivals.unstored(self.attempt_id, arrived_at) if self.attempt_id else nullcontext()

    def note_refusal(self, kind: Any) -> None:
        if kind == "moves":
            self.awaits_sync = True

    def _read_snapshot(self, attempt_id: str) -> Frame:
        return replies.snapshot_frame(selectors.own_attempt(self.player, attempt_id), clock.now())

    def _needs_sync(self, attempt_id: str) -> Refusal:
        message = 'An earlier frame was refused. Send {"type": "sync"} before more moves.'
        attempt = selectors.own_attempt(self.player, attempt_id)
        return replies.version_conflict(attempt, message, clock.now())


class AttemptSocket(MovesSocket):
    _is_practice = False
    _touched_at = _signalled_at = 0.0

    async def snapshot(self) -> list[Frame]:
        frame: Any = await self.attempt_snapshot(self.route_id)
        self._is_practice = frame["attempt"]["mode"] == Mode.PRACTICE
        self._touched_at = time.monotonic()
        self._keep_solver_loaded()
        return [frame]

    async def answer(self, kind: Any, body: dict[str, Any]) -> list[Frame]:
        now = time.monotonic()
        if kind != "ping":
            self._touched_at = now
        is_thinking = kind == "ping" and now - self._touched_at < MAX_IDLE_S
        if is_thinking and now - self._signalled_at > settings.SOLVER_IDLE_SECONDS / 5:
            self._keep_solver_loaded()
        return await super().answer(kind, body)

    def _keep_solver_loaded(self) -> None:
        if self._is_practice:
            self._signalled_at = time.monotonic()
            self._signalling = spawn(_signal_practice_game_open())  # no reply waits for it


async def _signal_practice_game_open() -> None:
    with suppress(Refusal):
        await run_blocking(practice_game_open.send_robust, None)


def _attempt_frame(attempt: Attempt) -> Frame:
    return replies.attempt_frame(attempt, clock.now())
