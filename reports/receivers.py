from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merging


@receiver(guest_merging)
def bring_reports_along(guest: Player, account: Player, **_: Any) -> None:
    guest.reports.update(reporter=account)
