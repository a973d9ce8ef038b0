"""Players and tokens, as the API gives them."""

from typing import NamedTuple, TypedDict

from accounts.models import Device, Player, Token
from accounts.names import HIDDEN_NAME
from common import clock
from common.http.schema import EXAMPLE_ID


class PlayerJson(TypedDict):
    id: str
    name: str
    bot: bool
    """Fixed for good. It decides the league."""


class Named(NamedTuple):
    """As much of a player as it takes to name them."""

    id: str
    name: str
    bot: bool
    hidden: bool


def player_json(player: Player | Named) -> PlayerJson:
    """As anyone may see them."""
    name = HIDDEN_NAME if player.hidden else player.name
    return {"id": player.id, "name": name, "bot": player.bot}


class PlayerWithTokenJson(PlayerJson):
    token: str
    """Shown only once."""


def player_with_token_json(player: Player, secret: str) -> PlayerWithTokenJson:
    return {**player_json(player), "token": secret}


class StoredTokenJson(TypedDict):
    id: str
    name: str
    player: PlayerJson
    """You, or one of your bots."""
    created_at: clock.IsoTime


def stored_token_json(token: Token) -> StoredTokenJson:
    return {
        "id": token.id,
        "name": token.name,
        "player": player_json(token.player),
        "created_at": clock.iso(token.created_at),
    }


class TokenJson(StoredTokenJson):
    current: bool
    """Whether it made this request."""


def token_json(token: Token, callers_digest: str | None) -> TokenJson:
    return {**stored_token_json(token), "current": token.digest == callers_digest}


class TokenWithSecretJson(TokenJson):
    token: str
    """Shown only once."""


def token_with_secret_json(token: Token, secret: str) -> TokenWithSecretJson:
    """The secret has just been made, so it did not make this request."""
    return {**token_json(token, None), "token": secret}


class DeviceJson(TypedDict):
    name: str
    """Its browser and system. Empty if it has not been used since devices were first listed."""
    signed_in_at: clock.IsoTime | None
    used_at: clock.IsoTime


def device_json(device: Device) -> DeviceJson:
    return {
        "name": device.name,
        "signed_in_at": clock.iso(device.signed_in_at) if device.signed_in_at else None,
        "used_at": clock.iso(device.used_at),
    }


EXAMPLE_PLAYER: PlayerJson = {"id": EXAMPLE_ID, "name": "Deep Deal", "bot": True}
EXAMPLE_NEW_PLAYER: PlayerWithTokenJson = {**EXAMPLE_PLAYER, "token": "faceup_Jx3…"}
EXAMPLE_NEW_TOKEN: TokenWithSecretJson = {
    "id": "d4hq6zs2c7ybm3ktx5na",
    "name": "laptop",
    "player": EXAMPLE_PLAYER,
    "created_at": clock.IsoTime("2026-12-25T09:30:00.000Z"),
    "current": False,
    "token": "faceup_Jx3…",
}
