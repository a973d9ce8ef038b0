from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merging, history_erasing, history_merging
from games.services import attempts


@receiver(guest_merging)
def merge_current_attempts(guest: Player, account: Player, **_: Any) -> None:
    attempts.merge_current(guest, account)


@receiver(history_merging)
def merge_past_attempts(guest: Player, account_id: str, **_: Any) -> None:
    attempts.merge_past(guest, account_id)


@receiver(history_erasing)
def erase_long_logs(player: Player, **_: Any) -> None:
    attempts.erase_long_logs(player)
