"""Changing a player's settings."""

from collections.abc import Mapping

from django.db import transaction

from accounts.models import Player
from accounts.services import players
from common import clock


@transaction.atomic
def change(player: Player, changes: Mapping[str, object]) -> Player:
    """Merges under the player's lock, so that two devices keep each other's changes."""
    locked = players.lock(player.id)
    before = locked.preferences.get("settings", {})
    if (after := {**before, **changes}) != before:
        locked.preferences = {"settings": after, "changed_at": clock.iso(clock.now())}
        locked.save(update_fields=["preferences"])
    return locked


def start_storing(player: Player) -> None:
    """The next page that their browser loads then sends the settings that it holds."""
    Player.objects.filter(pk=player.pk, preferences={}).update(preferences={"settings": {}})
