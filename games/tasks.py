from celery import shared_task

from games.engine.variants import GAMES
from games.services import attempts, dailies, deals


@shared_task(name="games.solver.publish_dailies")
def publish_dailies() -> None:
    dailies.publish_week()


@shared_task(name="games.solver.fill_reserve")
def fill_reserve() -> None:
    for game in GAMES.values():
        deals.fill_reserve(game)


@shared_task(name="games.expire_attempts")
def expire_attempts() -> None:
    attempts.expire_overdue()
