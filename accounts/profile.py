"""A player's own profile and export, to which every app adds what it knows of them.

In its replies.py, an app marks a function with `@in_profile` or `@in_export`. The fields of the
TypedDict that it returns join both the reply and its schema.
"""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from typing import Generic, TypedDict, TypeVar, cast, get_type_hints

from accounts.models import Player
from accounts.replies import (
    DeviceJson,
    PlayerJson,
    StoredTokenJson,
    device_json,
    player_json,
    stored_token_json,
)
from common import clock
from common.http.replies import Body, added_to

Part = Callable[[Player, datetime], Mapping[str, object]]
SomePart = TypeVar("SomePart", bound=Part)


class _Parts(Generic[Body]):
    def __init__(self, json_type: type[Body]) -> None:
        self.json_type, self.parts = json_type, list[Part]()

    def __call__(self, part: SomePart) -> SomePart:
        added_to(self.json_type)(get_type_hints(part)["return"])
        self.parts.append(part)
        return part

    def complete(self, own: Body, player: Player, now: datetime) -> Body:
        whole = dict(own)
        for part in self.parts:
            whole.update(part(player, now))
        return cast(Body, whole)


class ProfileJson(PlayerJson):
    registered: bool
    private: bool
    """Whether your profile shows others only your name."""
    name_locked: bool
    """Whether the site's host has locked your name."""


in_profile = _Parts(ProfileJson)


def profile_json(player: Player, now: datetime) -> ProfileJson:
    """A hidden player still sees their own name."""
    own: ProfileJson = {
        **player_json(player),
        "name": player.name,
        "registered": player.is_registered,
        "private": player.is_private,
        "name_locked": player.name_locked,
    }
    return in_profile.complete(own, player, now)


class ExportedPlayerJson(ProfileJson):
    created_at: clock.IsoTime
    tokens: list[StoredTokenJson]
    devices: list[DeviceJson]
    bots: list[PlayerJson]
    former_names: list[str]
    """Those that the host took away."""


class PlayerRecordJson(TypedDict):
    player: ExportedPlayerJson


in_export = _Parts(PlayerRecordJson)


def _player_record_json(player: Player, now: datetime) -> PlayerRecordJson:
    exported: ExportedPlayerJson = {
        **profile_json(player, now),
        "created_at": clock.iso(player.created_at),
        "tokens": [stored_token_json(token) for token in player.tokens.all()],
        "devices": [device_json(device) for device in player.devices.order_by("used_at")],
        "bots": [player_json(bot) for bot in player.bots.all()],
        "former_names": [each.name for each in player.former_names.all()],
    }
    return in_export.complete({"player": exported}, player, now)


class ExportJson(PlayerRecordJson):
    bots: Iterator[PlayerRecordJson]
    """The same for each bot that you own."""


def export_json(player: Player, now: datetime) -> ExportJson:
    """Its iterators are read as it is sent, so a long history need not fit in memory."""
    bots = (_player_record_json(bot, now) for bot in player.bots.order_by("created_at"))
    return {**_player_record_json(player, now), "bots": bots}
