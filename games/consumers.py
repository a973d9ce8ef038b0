from typing import Any

from accounts.models import Player
from accounts.sockets import PlayerSocket
from common import clock
from common.errors import Code, Refusal
from common.sockets import Frame, in_thread
from games import inputs, limits, selectors
from games.services import play


class AttemptPipeline:
    """One socket's moves on one attempt. Clients send them without waiting for replies."""

    def __init__(self, player: Player, attempt_id: str) -> None:
        self.player = player
        self.attempt_id = attempt_id
        # After a refusal, the frames in flight were made for a board that never came to be.
        self.awaits_sync = False

    def snapshot(self) -> Frame:
        attempt = selectors.own_attempt(self.player, self.attempt_id)
        frame = {"type": "attempt", "attempt": selectors.attempt_snapshot(attempt, clock.now())}
        self.awaits_sync = False
        return frame

    def moves(self, body: Frame) -> Frame:
        if self.awaits_sync:
            attempt = selectors.own_attempt(self.player, self.attempt_id)
            message = 'An earlier frame was refused. Send {"type": "sync"} before more moves.'
            raise play.conflict(attempt, message, clock.now())
        batch = inputs.Batch.read(body)
        limits.MOVES.spend(self.player.id)
        attempt = play.act(self.player, self.attempt_id, batch["version"], batch["moves"])
        return {"type": "attempt", "attempt": selectors.attempt_json(attempt, clock.now())}


class MovesSocket(PlayerSocket):
    pipeline: AttemptPipeline | None = None

    async def answer(self, kind: Any, body: Frame) -> list[Frame]:
        if kind == "moves" and self.pipeline:
            return [await in_thread(self.pipeline.moves, body)]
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
