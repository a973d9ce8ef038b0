import hashlib
import secrets

from accounts.models import Player, Token


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_token(player: Player) -> str:
    secret = "faceup_" + secrets.token_urlsafe(32)
    Token.objects.create(player=player, digest=digest(secret))
    return secret


def player_with_token(secret: str) -> Player | None:
    try:
        return Player.objects.get(tokens__digest=digest(secret))
    except Player.DoesNotExist:
        return None
