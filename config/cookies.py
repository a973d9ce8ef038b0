"""Django's cookie middlewares, which a call that bears a token passes by.

Between them they would cost it eight hops to a thread and back: more than its move.
"""

from typing import Any

from asgiref.sync import sync_to_async
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest
from django.middleware.csrf import CsrfViewMiddleware
from django.utils.deprecation import MiddlewareMixin


def _bears_token(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/v1/") and bool(request.META.get("HTTP_AUTHORIZATION"))


class _UnlessToken(MiddlewareMixin):
    def __call__(self, request: HttpRequest) -> Any:
        return self.get_response(request) if _bears_token(request) else super().__call__(request)


class Sessions(_UnlessToken, SessionMiddleware):
    pass


class Csrf(_UnlessToken, CsrfViewMiddleware):
    async def process_view(self, request: HttpRequest, *view: Any) -> Any:  # type: ignore[override]
        if _bears_token(request):
            return None
        return await sync_to_async(super().process_view)(request, *view)


class Authentication(_UnlessToken, AuthenticationMiddleware):
    pass


class Messages(_UnlessToken, MessageMiddleware):
    pass
