"""The browsers in which a player is signed in. Each is one of Django's sessions."""

from contextlib import suppress

from django.contrib import auth
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.db import transaction
from django.http import HttpRequest

from accounts.device_names import device_name
from accounts.models import Device, Player
from accounts.services import players
from common import clock
from common.errors import Code, Refusal

_NOTED_EVERY_S = 15 * 60


def note_use(request: HttpRequest, player: Player) -> Device:
    """Returns the device that made the request, and lists it if it is new."""
    key = request.session.session_key
    caches["local"].set(f"device-noted:{key}", True, _NOTED_EVERY_S)
    use = {"name": device_name(request.headers.get("User-Agent", "")), "used_at": clock.now()}
    new = {**use, "player": player, "signed_in_at": use["used_at"]}
    return Device.objects.update_or_create(use, new, session_id=key)[0]


def is_note_due(session_key: str) -> bool:
    """True for one request in a while, in each process. It takes no query."""
    return caches["local"].add(f"device-noted:{session_key}", True, _NOTED_EVERY_S)


def signed_in(player: Player) -> list[Device]:
    """The last used comes first. A session that Django would no longer accept is left out."""
    live = player.devices.filter(session__expire_date__gt=clock.now()).select_related("session")
    current = player.get_session_auth_hash()
    return [
        device
        for device in live.order_by("-used_at", "pk")
        if device.session.get_decoded().get(auth.HASH_SESSION_KEY) == current
    ]


def others(player: Player, session_key: str | None) -> list[Device]:
    return [device for device in signed_in(player) if device.session_id != session_key]


def lock(player: Player, session_key: str | None) -> None:
    """Refuses a device that has just been signed out, or two could sign each other out."""
    players.lock_signed_in(player)
    if not Session.objects.filter(pk=session_key).exists():
        raise Refusal(Code.NOT_AUTHENTICATED, "You have been signed out.")


@transaction.atomic
def sign_out_others(player: Player, session_key: str | None, ids: list[str]) -> int:
    """Returns how many of these were still signed in. Deleting a session closes its sockets."""
    lock(player, session_key)
    keys = [device.session_id for device in others(player, session_key) if device.id in ids]
    Session.objects.filter(pk__in=keys).delete()
    return len(keys)


def keep_signed_in(guest: Player, registered: Player) -> None:
    """Django ends every session when the password changes, even from none to a first one."""
    for device in signed_in(guest):
        session = SessionStore(device.session_id)
        if auth.HASH_SESSION_KEY in session:
            session[auth.HASH_SESSION_KEY] = registered.get_session_auth_hash()
            with suppress(UpdateError):  # it has just signed out
                session.save()
