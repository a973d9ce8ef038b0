"""Timestamps a request on arrival, before anything has waited for the database."""

from typing import Any

from django.http import HttpResponseBase
from django.utils.decorators import async_only_middleware

from common import clock
from config.middleware import AsyncGetResponse
from config.middleware.routes import route_of
from games.api.moves import Moves
from games.services import arrivals


@async_only_middleware
def note_arrival(get_response: AsyncGetResponse) -> AsyncGetResponse:
    async def middleware(request: Any) -> HttpResponseBase:
        # The whole body is in by now, so sending it slowly gains nothing.
        request.arrived_at = clock.now()
        route = route_of(request.path_info) if request.method == "POST" else None
        if route and getattr(route.func, "view_class", None) is Moves:
            with arrivals.unstored(route.kwargs["id"], request.arrived_at):
                return await get_response(request)
        return await get_response(request)

    return middleware
