import os
from importlib import import_module

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from config.body_limit import BodyLimit

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

_site = get_asgi_application()
# Consumers import models, which exist only once the line above has set Django up.
_sockets = import_module("config.sockets").router

application = ProtocolTypeRouter({"http": BodyLimit(_site), "websocket": _sockets})
