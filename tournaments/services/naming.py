"""The player's name and the club's name, which a tournament's form can also set."""

from collections.abc import Iterator
from contextlib import contextmanager

from accounts import limits
from accounts.models import Player
from accounts.services import players
from common.errors import Refusal


@contextmanager
def as_field(field: str) -> Iterator[None]:
    """Reports a refusal under this field, rather than under the tournament's own `name`."""
    try:
        yield
    except Refusal as refusal:
        if "field" in refusal.details:
            refusal.details["field"] = field
        raise


def rename(player: Player, name: str | None) -> None:
    if name is not None:
        limits.ACCOUNT_CHANGES.spend(player.id)
        with as_field("player_name"):
            players.rename(player, name)
