"""Who is calling: a bearer token, or the browser's cookie with a guard against other sites."""

from collections.abc import Mapping

from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from accounts import cookies
from accounts.models import Player
from accounts.services.tokens import digest, player_with_token
from accounts.sign_ins import SignIn
from common.errors import Code, Refusal
from common.http.origins import is_own_origin, origin_mismatch
from common.http.ratelimit import address_of
from common.http.refusals import not_authenticated


class TokenOrCookie(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, None] | None:
        if header := request.META.get("HTTP_AUTHORIZATION"):
            return _player_with_header(header), None
        player = get_user(request)
        if not isinstance(player, Player):
            return None
        require_csrf_token(request)
        return player, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def viewer(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def caller(request: HttpRequest) -> Player:
    player = viewer(request)
    if player is None:
        raise not_authenticated()
    return player


def is_known(request: HttpRequest) -> bool:
    """Whether any player is behind it, before a view has asked who."""
    try:
        _player_with_header(request.META.get("HTTP_AUTHORIZATION", ""))
    except Refusal:
        return viewer(request) is not None
    return True


def asker(request: HttpRequest) -> str:
    """Whom a limit is charged to, on a route that needs no sign-in."""
    player = viewer(request)
    return player.id if player else address_of(request)


def require_csrf_token(request: Request) -> None:
    # Django would prefer this field to the header, and in JSON it need not even be text.
    if "csrfmiddlewaretoken" in request.POST:
        raise Refusal(Code.CSRF_FAILED, "Send the CSRF token in the X-CSRFToken header.")
    try:
        SessionAuthentication().enforce_csrf(request)
    except PermissionDenied as error:
        cause = origin_mismatch(request) or f"{error.detail} Reload the page."
        raise Refusal(Code.CSRF_FAILED, cause) from None


def socket_caller(headers: Mapping[str, str]) -> tuple[Player, SignIn]:
    if header := headers.get("authorization"):
        player = _player_with_header(header)
        return player, SignIn(player.id, digest(bearer_secret(header)))
    session_key = cookies.session_key(parse_cookie(headers.get("cookie", "")))
    if not session_key:
        raise not_authenticated()
    if not _is_from_own_page(headers.get("origin", ""), headers.get("host", "")):
        raise Refusal(Code.CSRF_FAILED, "A cookie opens a socket only from this site's own pages.")
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = get_user(request)
    if not isinstance(user, Player):
        raise not_authenticated()
    return user, SignIn(user.id, session_key, user.password)


def _is_from_own_page(origin: str, host: str) -> bool:
    request = HttpRequest()
    request.META["HTTP_HOST"] = host
    try:
        return is_own_origin(origin, request.get_host())
    except DisallowedHost:
        return False


def bearer_secret(header: str) -> str:
    scheme, _, secret = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise not_authenticated()
    return secret.strip()


def _player_with_header(header: str) -> Player:
    player = player_with_token(bearer_secret(header))
    if player is None:
        raise Refusal(Code.NOT_AUTHENTICATED, "No player has this token.")
    return player
