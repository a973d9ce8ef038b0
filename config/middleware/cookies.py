"""Fits Django's cookies to a jar that other installs share. See accounts.cookies."""

from functools import partial
from typing import Any

from asgiref.sync import iscoroutinefunction, sync_to_async
from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages import get_messages
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage
from django.contrib.messages.storage.session import SessionStorage
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CsrfViewMiddleware
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject

from accounts.cookies import other_keys, session_key
from accounts.sessions import signed_in
from pages.views.errors import database_failure


class _OnTheLoop(MiddlewareMixin):
    """Django visits a thread for each hook, in case it needs the database. These say if they do."""

    def reads_first(self, request: HttpRequest) -> bool:
        return False

    def writes_after(self, request: HttpRequest) -> bool:
        return False

    def __call__(self, request: HttpRequest) -> Any:
        if iscoroutinefunction(self.get_response) and not self.reads_first(request):
            return self._on_the_loop(request)
        return super().__call__(request)

    async def _on_the_loop(self: Any, request: HttpRequest) -> Any:
        response = self.process_request(request) or await self.get_response(request)
        if self.writes_after(request):
            return await sync_to_async(self.process_response)(request, response)
        if hasattr(self, "process_response"):
            return self.process_response(request, response)
        return response


class Sessions(_OnTheLoop, SessionMiddleware):
    """Finds this install's session under any name, and issues it again under its own."""

    def reads_first(self, request: HttpRequest) -> bool:
        return bool(other_keys(request.COOKIES))

    def writes_after(self, request: HttpRequest) -> bool:
        return request.session.modified

    def process_request(self, request: HttpRequest) -> HttpResponse | None:  # type: ignore[override]
        try:
            request.session = self.SessionStore(session_key(request.COOKIES))
        except (InterfaceError, OperationalError) as error:
            # Going on as a stranger would make a new guest, whose cookie would hide the old one.
            return database_failure(request, error)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session, name = getattr(request, "session", None), settings.SESSION_COOKIE_NAME
        key = session.session_key if session is not None and session.accessed else None
        if key and key != request.COOKIES.get(name) and not request.session.modified:
            response.set_cookie(
                name,
                key,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        response = super().process_response(request, response)
        # A dead cookie is left in the jar. By the time that a reply deleted it, another tab
        # might have signed in, and it would be the new cookie that went.
        if name in response.cookies and not response.cookies[name].value:
            del response.cookies[name]
        return response


class Csrf(_OnTheLoop, CsrfViewMiddleware):
    def __init__(self, get_response: Any) -> None:
        super().__init__(get_response)
        if iscoroutinefunction(get_response):
            self.process_view = self._check_on_the_loop  # type: ignore[method-assign,assignment]

    async def _check_on_the_loop(self, *arguments: Any) -> HttpResponse | None:
        return super().process_view(*arguments)


class Authentication(_OnTheLoop, AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(partial(signed_in, request))  # type: ignore[assignment]


class Messages(_OnTheLoop, MessageMiddleware):
    def writes_after(self, request: HttpRequest) -> bool:
        messages: Any = get_messages(request)
        return bool(messages.added_new or (messages.used and len(messages)))


class _MessageCookie(CookieStorage):
    cookie_name = settings.MESSAGE_COOKIE_NAME


class MessageStorage(FallbackStorage):
    storage_classes = (_MessageCookie, SessionStorage)


def keep_csrf_secret(request: HttpRequest, **_: Any) -> None:
    """Undoes the change that Django makes at sign-in, which would spoil every open form.

    Scripts and cached pages read this cookie by name, so all installs on a host share it. It
    belongs to the browser and names no player; the Origin check keeps those sites apart.
    """
    if secret := request.COOKIES.get(settings.CSRF_COOKIE_NAME):
        request.META["CSRF_COOKIE"] = secret
