"""Queues a request by its view's priority, or says that the site is busy."""

from contextlib import AsyncExitStack
from functools import cache
from typing import Any

from django.http import HttpResponse

from common.errors import Refusal
from common.http import admission
from common.http.priorities import Priority, priority_of
from common.http.replies import Refused
from config.middleware.direct_response import send_directly
from config.middleware.routes import route_of
from pages.views.base import error_page


class LoadShedding:
    def __init__(self, app: Any) -> None:
        self.app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if (priority := priority_of_request(scope)) is None:
            await self.app(scope, receive, send)
            return
        async with AsyncExitStack() as slot:
            try:
                await slot.enter_async_context(admission.request_slot(priority))
            except Refusal:
                is_api, may_reload = scope["path"].startswith("/api/"), scope["method"] == "GET"
                await send_directly(scope, _busy_reply(priority, is_api, may_reload), send)
            else:
                await self.app(scope, receive, send)


def priority_of_request(scope: Any) -> Priority | None:
    if scope["path"].startswith("/static/"):
        return None
    if (route := route_of(scope["path"])) is None:
        return Priority.PAGES
    # The admin's views cannot declare one, and a host needs them most under overload.
    if route.app_name == "admin":
        return Priority.NEW_GAMES
    return priority_of(route.func, scope, route.kwargs)


@cache
def _busy_reply(priority: Priority, is_api: bool, may_reload: bool) -> HttpResponse:
    """Made once, since a refusal must cost next to nothing."""
    if is_api:
        return Refused(admission.busy(priority))
    page = error_page(admission.busy(priority), may_reload=may_reload)
    if may_reload:
        page["Refresh"] = page["Retry-After"]
    return page
