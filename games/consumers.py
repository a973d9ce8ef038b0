from typing import Any

from accounts.authentication import socket_caller
from accounts.models import Player
from common import clock
from common.http import not_authenticated
from common.sockets import Frame, JsonSocket, in_thread
from games import inputs, selectors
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
        attempt = play.act(self.player, self.attempt_id, batch["version"], batch["moves"])
        return {"type": "attempt", "attempt": selectors.attempt_json(attempt, clock.now())}


class AttemptConsumer(JsonSocket):
    # Nothing is ever pushed here, so a socket needs no subscription, and works without Redis.
    channel_layer_alias = "none"

    async def admit(self, headers: dict[str, str]) -> list[Frame]:
        player = await in_thread(socket_caller, headers)
        if player is None:
            raise not_authenticated()
        self.pipeline = AttemptPipeline(player, self.scope["url_route"]["kwargs"]["id"])
        return [await in_thread(self.pipeline.snapshot)]

    async def answer(self, kind: Any, body: Frame) -> list[Frame]:
        if kind == "moves":
            return [await in_thread(self.pipeline.moves, body)]
        if kind == "sync":
            return [await in_thread(self.pipeline.snapshot)]
        return await super().answer(kind, body)

    def note_refusal(self, kind: Any) -> None:
        if kind == "moves":
            self.pipeline.awaits_sync = True
