from typing import Any

from django.dispatch import receiver

from chat.services import webhooks
from clubs.models import Club
from clubs.signals import club_closing


@receiver(club_closing)
def forget_the_address(club: Club, **_: Any) -> None:
    webhooks.forget(club)
