"""Makes a request wait its turn, by what its address is for. See protocol.crowding."""

import re
from contextlib import AsyncExitStack
from functools import cache
from typing import Any

from django.http import HttpResponse

from common.errors import Refusal
from middleware.edge import PROBES, reply_directly
from pages.views.base import error_page
from protocol import crowding
from protocol.crowding import Need
from protocol.replies import Refused
from races import rooms

_UNHINDERED = re.compile(rf"(/static/.*|/api/v1/attempts/\w+/moves|{'|'.join(PROBES)})/?$")
_PLAY = re.compile(r"(/api/v1)?/attempts/\w+")
_RACE = re.compile(r"(?:/api/v1/races|/race)/(\w+)/?$")
_WATCHING = re.compile(r"(/watch|/api/v1/races/running|/tournaments/\w+/screen)/?$")
# The pages that are tables, what they load, and the admin, where a host can do something about it.
_NEW_GAMES = re.compile(
    r"/daily/|/play/|/tournaments/\w+/play|/api/v1/(games|dailies/[\w-]+/[\w-]+)/?$|/admin/"
)


class Turnstile:
    def __init__(self, app: Any) -> None:
        self.app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if (need := need_of(scope)) is None:
            await self.app(scope, receive, send)
            return
        async with AsyncExitStack() as turn:
            try:
                await turn.enter_async_context(crowding.turn_for(need))
            except Refusal:
                is_api, may_reload = scope["path"].startswith("/api/"), scope["method"] == "GET"
                await reply_directly(scope, _busy_reply(need, is_api, may_reload), send)
            else:
                await self.app(scope, receive, send)


def need_of(scope: Any) -> Need | None:
    path = scope["path"]
    if _UNHINDERED.match(path):
        return None
    if _PLAY.match(path):
        return Need.PLAY
    if _WATCHING.match(path):
        return Need.WATCHING
    # Whatever is sent may be a step towards a game, and is more of a loss than a page is.
    if scope["method"] not in ("GET", "HEAD") or _NEW_GAMES.match(path):
        return Need.NEW_GAMES
    if race := _RACE.match(path):
        address, _ = scope.get("client") or ("", 0)
        return rooms.need_of_visitor(race[1], address)
    return Need.PAGES


@cache
def _busy_reply(need: Need, is_api: bool, may_reload: bool) -> HttpResponse:
    """Made once, since a refusal must cost next to nothing."""
    if is_api:
        return Refused(crowding.busy(need))
    page = error_page(crowding.busy(need), may_reload=may_reload)
    if may_reload:
        page["Refresh"] = page["Retry-After"]
    return page
