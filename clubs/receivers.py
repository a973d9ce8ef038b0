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
def merge_clubs(guest: Player, account: Player, **_: Any) -> None:
    merging.merge_guest(guest, account)


@receiver(players_leaving)
def leave_every_club(players: list[Player], **_: Any) -> None:
    departures.remove_players(players)


@receiver(pre_delete, sender=Player)
def leave_no_club_ownerless(instance: Player, **_: Any) -> None:
    """For a player who is deleted by a shell or a cascade."""
    departures.remove_players([instance])
