from celery import shared_task

from games.offer import offered
from games.services import attempts, preparation, supply


@shared_task(name="games.make_deals")
def make_deals(game: str = "", level: str = "") -> None:
    supply.restock()
    if rules := offered().get(game):
        supply.stock_levels(rules, int(level))


@shared_task(name="games.solver.prepare_deals")
def prepare_deals() -> None:
    preparation.work_a_while()


@shared_task(name="games.expire_attempts")
def expire_attempts() -> None:
    attempts.expire_overdue()
