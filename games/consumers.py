from contextlib import suppress
from typing import Any

from accounts.models import Player
from accounts.sockets import PlayerSocket
from common import clock
from common.errors import Code, Refusal
from games import inputs, limits, replies, selectors
from games.gathering import Gatherer
from games.models import Attempt, Mode
from games.services import play
from protocol.sockets import Frame, in_thread

_LONGEST_GATHERED = 8


class AttemptPipeline:
    """One socket's moves on one attempt. Clients send them without waiting for replies."""

    def __init__(self, player: Player, attempt_id: str) -> None:
        self.player = player
        self.attempt_id = attempt_id
        # After a refusal, the frames in flight were made for a board that never came to be.
        self.awaits_sync = False
        self.last_seen: Attempt | None = None

    def snapshot(self) -> Frame:
        attempt = selectors.own_attempt(self.player, self.attempt_id)
        frame = {"type": "attempt", "attempt": replies.attempt_snapshot(attempt, clock.now())}
        self.awaits_sync = False
        return frame

    async def moves(self, body: Frame) -> Frame:
        seen = self.last_seen
        if seen and not self.awaits_sync:
            batch = inputs.Batch.read(body)
            is_plain = batch["version"] == seen.version and len(batch["moves"]) <= _LONGEST_GATHERED
            if is_plain and (frame := await _gatherer.do((seen, batch["moves"]))):
                return frame
        return await in_thread(self._move_alone, body)

    def _move_alone(self, body: Frame) -> Frame:
        if self.awaits_sync:
            attempt = selectors.own_attempt(self.player, self.attempt_id)
            message = 'An earlier frame was refused. Send {"type": "sync"} before more moves.'
            raise play.conflict(attempt, message, clock.now())
        batch = inputs.Batch.read(body)
        limits.spend_moves(self.player.id, len(batch["moves"]))
        attempt = play.act(self.player, self.attempt_id, batch["version"], batch["moves"])
        # Outside a race, par or a hint can change an attempt and leave its version alone.
        self.last_seen = attempt if attempt.mode == Mode.RACE else None
        return _frame(attempt)


def move_together(batches: list[tuple[Attempt, list[str]]]) -> list[Frame | None]:
    """None for each that must be tried alone."""
    allowed = []
    for attempt, texts in batches:
        with suppress(Refusal):
            limits.MOVES.spend(attempt.player_id)
            allowed.append((attempt, texts))
    # By identity: two sockets may each hold the same attempt, and only one of them moves it.
    moved = set(map(id, play.act_together(allowed)))
    return [_frame(attempt) if id(attempt) in moved else None for attempt, _ in batches]


def _frame(attempt: Attempt) -> Frame:
    return {"type": "attempt", "attempt": replies.attempt_json(attempt, clock.now())}


_gatherer = Gatherer(move_together)


class MovesSocket(PlayerSocket):
    pipeline: AttemptPipeline | None = None

    async def answer(self, kind: Any, body: Frame) -> list[Frame]:
        if kind == "moves" and self.pipeline:
            return [await self.pipeline.moves(body)]
        if kind == "moves":
            raise Refusal(Code.INVALID_REQUEST, "You have no game in play on this socket.")
        return await super().answer(kind, body)

    def note_refusal(self, kind: Any) -> None:
        if kind == "moves" and self.pipeline:
            self.pipeline.awaits_sync = True


class AttemptConsumer(MovesSocket):
    async def snapshot(self) -> list[Frame]:
        self.pipeline = self.pipeline or AttemptPipeline(self.player, self.route_id)
        return [await in_thread(self.pipeline.snapshot)]
