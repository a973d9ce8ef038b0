from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from common.ids import ID_PATTERN
from games.consumers import AttemptSocket
from protocol.sockets import JsonSocket
from races.consumers import RaceSocket
from tournaments.consumers import TournamentSocket

_sockets: dict[str, Any] = {
    rf"^ws/v1/attempts/(?P<id>{ID_PATTERN})/?$": AttemptSocket.serve,
    rf"^ws/v1/races/(?P<id>{ID_PATTERN})/?$": RaceSocket.serve,
    rf"^ws/v1/tournaments/(?P<id>{ID_PATTERN})/?$": TournamentSocket.serve,
    "": JsonSocket.serve,
}
_routes: list[Any] = [re_path(pattern, socket) for pattern, socket in _sockets.items()]
router = URLRouter(_routes)
