"""A player manages their own tokens, and those of the bots that they own."""

import hashlib
import secrets

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Player, Token
from accounts.names import clean_label
from accounts.services import players
from accounts.sign_ins import announce_ending
from common import clock
from common.errors import Code, Refusal, invalid

MAX_TOKENS = 20


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def player_with_token(secret: str) -> Player | None:
    """In SQL, which takes a fifth of the ORM's time: every move that a bot posts runs it."""
    holders = Player.objects.raw(
        "SELECT * FROM accounts_player WHERE is_active "
        "AND id = (SELECT player_id FROM accounts_token WHERE digest = %s)",
        [digest(secret)],
    )
    return next(iter(holders), None)


def managed_by(player: Player) -> QuerySet[Token]:
    holders = Player.objects.filter(Q(pk=player.pk) | Q(owner=player))
    return Token.objects.filter(player__in=holders).select_related("player").order_by("created_at")


def find(player: Player, token_id: str) -> Token:
    token = managed_by(player).filter(pk=token_id).first()
    if token is None:
        raise Refusal(Code.NOT_FOUND, "You have no token with this id.")
    return token


@transaction.atomic
def issue(player: Player, name: str = "") -> tuple[Token, str]:
    if players.lock_signed_in(player).tokens.count() >= MAX_TOKENS:
        raise invalid("name", f"A player has at most {MAX_TOKENS} tokens. Revoke one first.")
    secret = _new_secret()
    return Token.objects.create(
        player=player, name=clean_label(name), digest=digest(secret)
    ), secret


def rename(token: Token, name: str) -> None:
    token.name = clean_label(name)
    Token.objects.filter(pk=token.pk).update(name=token.name)


def rotate(token: Token) -> str:
    """A new secret under the same id and name. The old one stops working at once."""
    secret = _new_secret()
    unchanged = Token.objects.filter(pk=token.pk, digest=token.digest)
    token.digest, token.created_at = digest(secret), clock.now()
    if not unchanged.update(digest=token.digest, created_at=token.created_at):
        raise Refusal(Code.NOT_FOUND, "This token has just been rotated or revoked.")
    announce_ending(token.player_id)
    return secret


def _new_secret() -> str:
    return "faceup_" + secrets.token_urlsafe(32)
