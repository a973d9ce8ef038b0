from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merging
from games.services import attempts


@receiver(guest_merging)
def bring_attempts_along(guest: Player, account: Player, **_: Any) -> None:
    attempts.hand_over(guest, account)
