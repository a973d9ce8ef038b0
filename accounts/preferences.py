"""A player's settings: which there are, and how they are given out."""

from datetime import datetime
from typing import Literal, TypedDict

from accounts.models import Player
from accounts.profile import in_export
from common import clock


class SettingsJson(TypedDict, total=False):
    theme: Literal["system", "light", "dark"]
    felt: Literal["green", "blue", "wine", "slate"]
    back: Literal["lattice", "stripes", "dots", "rings"]
    four_colours: bool
    large_indices: bool
    left_handed: bool
    hide_clock: bool
    sounds: bool
    show_movable: bool
    show_hosts: bool
    one_tap: bool
    auto_play: bool
    auto_finish: bool
    open_stock: bool


class PreferencesJson(TypedDict):
    settings: SettingsJson
    """Only those that the player has chosen."""
    changed_at: clock.IsoTime | None
    """Null until the first is chosen."""


def preferences_json(player: Player) -> PreferencesJson:
    stored = player.preferences
    return {"settings": stored.get("settings", {}), "changed_at": stored.get("changed_at")}


class _Preferences(TypedDict):
    preferences: PreferencesJson


@in_export
def _exported_json(player: Player, now: datetime) -> _Preferences:
    return {"preferences": preferences_json(player)}
