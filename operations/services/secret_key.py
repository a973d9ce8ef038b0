"""Which secret key a database belongs with. Under any other, every visitor loses their session."""

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import connection, transaction
from django.utils.crypto import salted_hmac

from accounts.models import Player
from common import clock
from operations.models import KeyFingerprint

_SESSION_SALT = "django.contrib.sessions.SessionStore"
_SESSIONS_SAMPLED = 200


def is_the_sites() -> bool:
    """Writes nothing, and works on a database of any earlier version, or an empty one."""
    tables = connection.introspection.table_names()
    if KeyFingerprint._meta.db_table in tables and (known := KeyFingerprint.objects.first()):
        return known.digest == _digest()
    return Session._meta.db_table not in tables or _has_signed_the_sessions()


def remember() -> bool:
    """Records the key unless one is recorded already, and says whether it is the recorded one."""
    known, _ = KeyFingerprint.objects.get_or_create(pk=1, defaults={"digest": _digest()})
    return known.digest == _digest()


@transaction.atomic
def adopt(*, keep_guests: bool) -> int:
    """Makes this key the site's, and returns how many guests' sessions were carried over to it.

    A registered player signs in again: only the old key could tell if their password has changed.
    """
    KeyFingerprint.objects.update_or_create(pk=1, defaults={"digest": _digest()})
    carried = 0
    for session in Session.objects.filter(expire_date__gt=clock.now()):
        if keep_guests and _is_signed(session.session_data):
            continue
        data = _AnyKey().unsign_object(session.session_data)
        player = Player.objects.filter(pk=data.get(auth.SESSION_KEY)).first()
        is_kept = keep_guests and player is not None and not player.is_registered
        if is_kept and player:
            data[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
            carried += 1
        # The others are emptied, since deleting a session reads it, and would log its signature.
        session.session_data = signing.dumps(data if is_kept else {}, salt=_SESSION_SALT)
        session.save()
    return carried


def _has_signed_the_sessions() -> bool:
    """For a site that has not been started since keys were first recorded.

    It may have had several. This one must have signed the newest session, or most of them.
    """
    live = Session.objects.filter(expire_date__gt=clock.now()).order_by("-expire_date")
    signed = [*map(_is_signed, live.values_list("session_data", flat=True)[:_SESSIONS_SAMPLED])]
    return not signed or signed[0] or 2 * sum(signed) >= len(signed)


def _is_signed(session_data: str) -> bool:
    try:
        signing.loads(session_data, salt=_SESSION_SALT)
    except signing.BadSignature:
        return False
    return True


def _digest() -> str:
    return salted_hmac("operations.key", "fingerprint", algorithm="sha256").hexdigest()


class _AnyKey(signing.Signer):
    """Reads the site's own stored sessions without the key that signed them."""

    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(self.sep)[0]
