"""Takes a token's moves to their view in one hop, on the threads that the sockets use.

The view is the usual one. Django's handler would start a thread for the request and visit it
a dozen times, mostly for cookies that a token does not have. That costs more than the move.
"""

import re
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponseBase
from django.urls import resolve

from common.errors import Refusal
from common.ids import ID_PATTERN
from middleware.edge import edge
from protocol.replies import Refused
from protocol.sockets import in_thread

_MOVES = re.compile(f"/api/v1/attempts/{ID_PATTERN}/moves")


class MoveLane:
    """Goes inside BodyLimit, which hands on a whole body as one message."""

    def __init__(self, site: ASGIHandler) -> None:
        self.site: Any = site
        self.respond = edge(_in_one_hop)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not _is_move_with_token(scope):
            await self.site(scope, receive, send)
            return
        request, refusal = self.site.create_request(scope, BytesIO((await receive())["body"]))
        await self.site.send_response(refusal or await self.respond(request), send)


def _is_move_with_token(scope: Any) -> bool:
    is_move = scope["method"] == "POST" and _MOVES.fullmatch(scope["path"])
    return bool(is_move and dict(scope["headers"]).get(b"authorization"))


async def _in_one_hop(request: HttpRequest) -> Any:
    try:
        response: Any = await in_thread(_run_view, request)
    except Refusal as refusal:
        response = Refused(refusal)
    return response


@convert_exception_to_response
def _run_view(request: HttpRequest) -> HttpResponseBase:
    match = request.resolver_match = resolve(request.path_info)
    response: HttpResponseBase = match.func(request, **match.kwargs)
    return response
