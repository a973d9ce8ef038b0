"""Sockets go to their own applications, and HTTP through three layers to Django."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

from common.http.sockets import JsonSocket
from common.ids import ID_PATTERN
from config.middleware.body_limit import BodyLimit
from config.middleware.load_shedding import LoadShedding
from config.middleware.warm_threads import WarmThreads
from games.consumers import AttemptSocket
from races.consumers import RaceSocket
from tournaments.consumers import TournamentSocket

_sockets: dict[str, Any] = {
    rf"^ws/v1/attempts/(?P<id>{ID_PATTERN})/?$": AttemptSocket.serve,
    rf"^ws/v1/races/(?P<id>{ID_PATTERN})/?$": RaceSocket.serve,
    rf"^ws/v1/tournaments/(?P<id>{ID_PATTERN})/?$": TournamentSocket.serve,
    "": JsonSocket.serve,
}
_routes: list[Any] = [re_path(pattern, socket) for pattern, socket in _sockets.items()]


def router_around(site: Any) -> ProtocolTypeRouter:
    http = BodyLimit(LoadShedding(WarmThreads(site)))
    return ProtocolTypeRouter({"http": http, "websocket": URLRouter(_routes)})
