from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from common.ids import ID_PATTERN
from common.sockets import NoSuchSocket
from games.consumers import AttemptConsumer

_routes: list[Any] = [
    re_path(pattern, consumer)
    for pattern, consumer in dict[str, Any](
        {
            rf"^ws/v1/attempts/(?P<id>{ID_PATTERN})/?$": AttemptConsumer.as_asgi(),
            "": NoSuchSocket.as_asgi(),
        }
    ).items()
]
router = URLRouter(_routes)
