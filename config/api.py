"""The routes under /api/v1."""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.urls import path

from common.errors import Code, Refusal
from common.http.replies import Refused

_APPS = (
    *("accounts", "games", "analysis", "puzzles", "races"),
    *("leaderboards", "clubs", "tournaments", "fair_play", "reports"),
)
_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


def _only_its_methods(view: Any) -> Callable[..., HttpResponseBase]:
    """DRF would ask for a token first, name no method that works, and offer OPTIONS."""
    methods = [method for method in _METHODS if hasattr(view.view_class, method.lower())]
    allowed = [*methods, "HEAD"] if "GET" in methods else methods
    allow_header = ", ".join(allowed)

    @wraps(view)
    def checked(request: HttpRequest, **arguments: str) -> HttpResponseBase:
        if request.method in allowed:
            response: HttpResponseBase = view(request, **arguments)
        else:
            message = f"This address takes {' or '.join(methods)}, not {request.method!s:.20}."
            response = Refused(Refusal(Code.METHOD_NOT_ALLOWED, message))
        response["Allow"] = allow_header
        return response

    return checked


urlpatterns = [
    path(str(route.pattern), _only_its_methods(route.callback))
    for module in (
        *(f"{app}.api" for app in _APPS),
        "tournaments.downloads",
        "tournaments.season_api",
    )
    for route in import_module(module).urlpatterns
]
