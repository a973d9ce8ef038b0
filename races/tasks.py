from typing import Any

from celery import shared_task
from django.dispatch import receiver

from faceup_engine.game import Game
from games.services.supply import race_deals_added
from races.services import lifecycle, ratings


@receiver(race_deals_added)
def start_waiting(game: Game, **_: Any) -> None:
    """Not in receivers.py, which every process loads: only workers make deals."""
    lifecycle.start_waiting(game.slug)


@shared_task(name="races.rate")
def rate() -> None:
    ratings.rate_waiting()


@shared_task(name="races.sweep")
def sweep() -> None:
    lifecycle.sweep()
    ratings.rate_waiting()
