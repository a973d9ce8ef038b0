import os
from importlib import import_module
from typing import Any

from django.core.asgi import get_asgi_application

from common.messaging import broadcast
from operations import traffic

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

_site = get_asgi_application()
# This imports models, which exist only once the line above has set Django up.
_router = import_module("config.routing").router_around(_site)


async def application(scope: Any, receive: Any, send: Any) -> None:
    broadcast.use_running_loop()
    if scope["type"] == "websocket":
        with traffic.OPEN_SOCKETS.track_inprogress():
            await _router(scope, receive, send)
    else:
        await _router(scope, receive, send)
