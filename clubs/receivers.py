from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merging
from clubs.services import departures, merging


@receiver(guest_merging)
def bring_clubs_along(guest: Player, account: Player, **_: Any) -> None:
    merging.hand_over(guest, account)


@receiver(pre_delete, sender=Player)
def leave_every_club(instance: Player, **_: Any) -> None:
    departures.forget(instance)
