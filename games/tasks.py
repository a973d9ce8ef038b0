from celery import shared_task

from faceup_engine.variants import GAMES
from games.services import attempts, preparation, supply


@shared_task(name="games.make_deals")
def make_deals(game: str = "", level: str = "") -> None:
    supply.restock()
    if game in GAMES:
        supply.stock_levels(GAMES[game], int(level))


@shared_task(name="games.solver.prepare_deals")
def prepare_deals() -> None:
    preparation.work_a_while()


@shared_task(name="games.expire_attempts")
def expire_attempts() -> None:
    attempts.expire_overdue()
