from celery import shared_task

from games.engine.variants import GAMES
from games.services import attempts, dailies, deals


@shared_task(name="games.solver.prepare_deals")
def prepare_deals() -> None:
    dailies.publish_week()
    fill_reserve()


@shared_task(name="games.solver.fill_reserve")
def fill_reserve() -> None:
    for game in GAMES.values():
        deals.fill_reserve(game)


@shared_task(name="games.expire_attempts")
def expire_attempts() -> None:
    attempts.expire_overdue()
