"""What every form that takes a password shares: limits on guessing, and signing in."""

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac

from accounts import limits
from accounts.authentication import viewer
from accounts.models import Player
from accounts.names import name_key
from accounts.services import registration
from accounts.text import isolated
from common.errors import invalid
from common.http.ratelimit import address_of
from common.ids import new_id

_MAX_ACCOUNTS_PER_DEVICE = 8


def check_password(request: HttpRequest, name: str, password: str) -> Player:
    named = Player.objects.known_as(name)
    device, *used = _device(request)
    if named and all(each.id in used for each in named):
        limits.TRIES_ON_OWN_DEVICE.spend(f"{name_key(name)} {device}")
    else:
        _spend_unknown_device_limits(request, name)
    for player in named:
        if player.check_password(password):
            if name_key(name) != name_key(player.name):
                renamed = f"The site's host has renamed you “{isolated(player.name)}”."
                messages.info(request, renamed)
            return player
    raise invalid("password", "That name and password do not match.")


def confirm_password(request: HttpRequest, player: Player, password: str) -> None:
    """For a signed-in player. The limit is per session, so strangers' guesses cannot block it."""
    limits.TRIES_ON_OWN_DEVICE.spend(f"{player.id} {request.session.session_key}")
    if not player.check_password(password):
        raise invalid("current", "That is not your password.")


def sign_in(request: HttpRequest, account: Player) -> None:
    """A guest brings their games along."""
    registration.require_let_in(account)
    current = viewer(request)
    if current and current != account and not current.is_registered:
        registration.merge_guest(current, account)
    auth.login(request, account)


def remember_device(request: HttpRequest, response: HttpResponseBase) -> None:
    """With a cookie that outlasts signing out, and gives this browser tries of its own."""
    if (player := viewer(request)) and player.is_registered:
        device, *used = _device(request)
        response.set_signed_cookie(
            _device_cookie(),
            ".".join([*dict.fromkeys([device, player.id, *used])][: 1 + _MAX_ACCOUNTS_PER_DEVICE]),
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def _spend_unknown_device_limits(request: HttpRequest, name: str) -> None:
    """Narrowest first, so that a guesser who is stopped spends nothing that others need."""
    key, address = name_key(name), address_of(request)
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, request.META.get("CSRF_COOKIE"))
    limits.TRIES_BY_BROWSER.spend(f"{key} {address} {browser}")
    limits.TRIES_BY_NAME_AND_ADDRESS.spend(f"{key} {address}")
    limits.SIGN_INS_BY_ADDRESS.spend(address)
    limits.TRIES_BY_NAME.spend(key)


def _device(request: HttpRequest) -> list[str]:
    """Its id, which it keeps for good, and then those of the accounts that it has signed in to."""
    return (request.get_signed_cookie(_device_cookie(), "") or new_id()).split(".")


def _device_cookie() -> str:
    """Named for the install, as sites on one host share their cookies."""
    return f"faceup_device_{salted_hmac(__name__, 'name').hexdigest()[:8]}"
