from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merging, players_leaving, players_locked
from clubs.services import departures, locks, merging


@receiver(players_locked)
def take_locks(player_ids: list[str], **_: Any) -> None:
    locks.clubs_of(player_ids)


@receiver(guest_merging)
def bring_clubs_along(guest: Player, account: Player, **_: Any) -> None:
    merging.hand_over(guest, account)


@receiver(players_leaving)
def leave_every_club(players: list[Player], **_: Any) -> None:
    departures.forget(players)


@receiver(pre_delete, sender=Player)
def leave_no_club_ownerless(instance: Player, **_: Any) -> None:
    """For one who is deleted by a shell or a cascade."""
    departures.forget([instance])
