from accounts import limits
from accounts.authentication import socket_caller
from accounts.models import Player
from common.http import not_authenticated
from common.sockets import JsonSocket, in_thread


class PlayerSocket(JsonSocket):
    """A socket that only a known player can open."""

    async def admit(self, headers: dict[str, str]) -> None:
        self.player = await in_thread(_admitted_player, headers)
        self.route_id: str = self.scope["url_route"]["kwargs"]["id"]


def _admitted_player(headers: dict[str, str]) -> Player:
    player = socket_caller(headers)
    if player is None:
        raise not_authenticated()
    limits.SOCKETS.spend(player.id)
    return player
