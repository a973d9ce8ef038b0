from contextlib import suppress
from typing import Any

from accounts import limits, revocations
from accounts.authentication import bearer_secret, socket_caller
from accounts.models import Player
from accounts.services.tokens import digest
from common import broadcast
from common.errors import Code, Refusal
from common.http import not_authenticated
from common.sockets import JsonSocket, in_thread

REVOKED = 4401


class PlayerSocket(JsonSocket):
    """A socket that only a known player can open, and that lasts no longer than their token."""

    is_revoked = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            revocations.unwatch(self._on_revoked)

    async def admit(self, headers: dict[str, str]) -> None:
        self.player = await in_thread(_admitted_player, headers)
        self.route_id: str = self.scope["url_route"]["kwargs"]["id"]
        if header := headers.get("authorization"):
            revocations.watch(digest(bearer_secret(header)), self._on_revoked)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_revoked:
            await super().receive(text_data, bytes_data)

    def _on_revoked(self) -> None:
        self.is_revoked = True
        self.farewell = broadcast.spawn(self._hang_up())

    async def _hang_up(self) -> None:
        refusal = Refusal(Code.NOT_AUTHENTICATED, "This token has been revoked.")
        async with self.turn:
            # It may have been turned away, or have closed, meanwhile.
            with suppress(OSError, RuntimeError):
                await self.send_frames([{"type": "error", "error": refusal.to_json()}])
                await self.close(REVOKED)


def _admitted_player(headers: dict[str, str]) -> Player:
    player = socket_caller(headers)
    if player is None:
        raise not_authenticated()
    limits.SOCKETS.spend(player.id)
    return player
