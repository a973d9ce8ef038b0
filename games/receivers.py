from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merging, history_erasing
from games.services import attempts


@receiver(guest_merging)
def bring_attempts_along(guest: Player, account: Player, **_: Any) -> None:
    attempts.hand_over(guest, account)


@receiver(history_erasing)
def erase_long_logs(player: Player, **_: Any) -> None:
    attempts.erase_long_logs(player)
