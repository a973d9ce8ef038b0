"""Django's sessions and sign-ins, with a quicker read, since every page begins with both."""

from datetime import datetime
from typing import Any

from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import Player
from common.prepared import Prepared
from common.rows import row_where


# Stored sessions are signed with this class's name.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = _data_of.rows(self.session_key or "", timezone.now())
        return self.decode(found[0][0]) if found else super().load()


@Prepared
def _data_of(key: str, now: datetime) -> QuerySet[Any, Any]:
    return Session.objects.filter(pk=key, expire_date__gt=now).values_list("session_data")


def signed_in(request: HttpRequest) -> Player | AnonymousUser:
    """Whatever is out of the ordinary is left to Django."""
    player_id = request.session.get(auth.SESSION_KEY)
    if player_id and (player := row_where(Player, "is_active AND id = %s", [player_id])):
        known_as = request.session.get(auth.HASH_SESSION_KEY, "")
        if constant_time_compare(known_as, player.get_session_auth_hash()):
            return player
    return auth.get_user(request)
