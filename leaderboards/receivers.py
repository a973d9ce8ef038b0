from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from games.models import Attempt
from games.signals import attempt_changed
from leaderboards.services import tally
from messaging.tasks import enqueue


@receiver(attempt_changed)
def queue_tally(attempt: Attempt, **_: Any) -> None:
    if attempt.awaits_tally:
        enqueue("leaderboards.tally", attempt.id)


@receiver(pre_delete, sender=Player)
def leave_the_leaderboards(instance: Player, **_: Any) -> None:
    tally.withdraw(instance)
