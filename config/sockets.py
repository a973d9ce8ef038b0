from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from common.ids import ID_PATTERN
from games.consumers import AttemptConsumer
from protocol.sockets import JsonSocket
from races.consumers import RaceConsumer

_consumers: dict[str, Any] = {
    rf"^ws/v1/attempts/(?P<id>{ID_PATTERN})/?$": AttemptConsumer.as_asgi(),
    rf"^ws/v1/races/(?P<id>{ID_PATTERN})/?$": RaceConsumer.as_asgi(),
    "": JsonSocket.as_asgi(),
}
_routes: list[Any] = [re_path(pattern, consumer) for pattern, consumer in _consumers.items()]
router = URLRouter(_routes)
