"""The token or session that authenticated a socket, and whether it is still valid."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db import transaction

from accounts.models import Player, Token
from common import clock
from common.messaging import broadcast

ENDINGS = "sign-in-endings"
_BATCH = 500


class SignIn(NamedTuple):
    player_id: str
    # A token's digest, or a cookie's session key.
    secret: str
    # A cookie lasts only as long as the password hash that it was issued under.
    password: str | None = None

    @property
    def why_it_ended(self) -> str:
        is_token = self.password is None
        return "This token has been revoked." if is_token else "You have been signed out."


def ended_among(sign_ins: Iterable[SignIn]) -> set[SignIn]:
    ended, remaining = set(), iter(sign_ins)
    while batch := list(islice(remaining, _BATCH)):
        secrets = [each.secret for each in batch]
        tokens = Token.objects.filter(digest__in=secrets)
        sessions = Session.objects.filter(pk__in=secrets, expire_date__gt=clock.now())
        alive = {*tokens.values_list("digest", flat=True), *sessions.values_list("pk", flat=True)}
        players = Player.objects.filter(pk__in=[each.player_id for each in batch], is_active=True)
        passwords = dict(players.values_list("pk", "password"))
        for each in batch:
            is_outdated = each.password not in (None, passwords.get(each.player_id))
            if is_outdated or each.secret not in alive or each.player_id not in passwords:
                ended.add(each)
    return ended


def announce_ending(player_id: str) -> None:
    """Makes every process check this player's sign-ins."""
    transaction.on_commit(lambda: broadcast.publish(ENDINGS, {"player": player_id}, player_id))
