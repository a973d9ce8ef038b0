"""The yardstick: a DRF view that does nothing, with no middleware, database or authentication."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import path

settings.configure(
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    SECRET_KEY="unused",
    REST_FRAMEWORK={
        "DEFAULT_AUTHENTICATION_CLASSES": [],
        "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
        "UNAUTHENTICATED_USER": None,
    },
)
application = get_asgi_application()
# DRF reads the settings as it is imported.
_views, _response = import_module("rest_framework.views"), import_module("rest_framework.response")


class Bare(_views.APIView):
    def get(self, request: Any) -> Any:
        return _response.Response({"status": "ok"})


urlpatterns = [path("bare", Bare.as_view())]
