"""Goes just above SessionMiddleware. accounts.cookies says why a session has several names."""

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponseBase

from accounts.cookies import session_key
from config.middleware import GetResponse
from pages.views.errors import database_failure


def adopt_session_cookie(get_response: GetResponse) -> GetResponse:
    """Finds this install's session under another name, and sets it again under the current one."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        name = settings.SESSION_COOKIE_NAME
        try:
            key = session_key(request.COOKIES)
        except (InterfaceError, OperationalError) as error:
            # Going on as a stranger would make a new guest, whose cookie would hide the old one.
            if refusal := database_failure(request, error):
                return refusal
            raise
        if key is None or key == request.COOKIES.get(name):
            return get_response(request)

        request.COOKIES[name] = key
        response = get_response(request)
        # A response that did not use the session may be cached for everyone.
        if request.session.accessed and name not in response.cookies:
            response.set_cookie(
                name,
                key,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def keep_dead_session_cookie(get_response: GetResponse) -> GetResponse:
    """Another tab may sign in before this response arrives, and deleting would sign it out."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response, name = get_response(request), settings.SESSION_COOKIE_NAME
        if name in response.cookies and not response.cookies[name].value:
            del response.cookies[name]
        return response

    return middleware
