"""Notes when a request's moves arrived, before anything has waited for the database."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any

from django.http import HttpResponseBase
from django.urls import Resolver404, resolve
from django.utils.decorators import async_only_middleware

from common import clock
from games.api.moves import Moves
from games.services import arrivals

Handler = Callable[[Any], Awaitable[HttpResponseBase]]


@async_only_middleware
def note_arrival(get_response: Handler) -> Handler:
    async def middleware(request: Any) -> HttpResponseBase:
        # The whole body is in by now, so sending it slowly gains nothing.
        request.arrived_at = clock.now()
        with _listed_if_moves(request):
            return await get_response(request)

    return middleware


def _listed_if_moves(request: Any) -> AbstractContextManager[None]:
    with suppress(Resolver404):
        route = resolve(request.path_info) if request.method == "POST" else None
        if route and getattr(route.func, "view_class", None) is Moves:
            return arrivals.unstored(route.kwargs["id"], request.arrived_at)
    return nullcontext()
