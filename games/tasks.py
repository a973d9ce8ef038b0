from functools import partial

from celery import shared_task

from games.offer import offered
from games.services import attempts, preparation, solver_time, supply
from games.services.solver_time import DEALS, Job


@shared_task(name="games.make_deals")
def make_deals(game: str = "", level: str = "") -> None:
    solver_time.run_now(Job("restock", supply.restock, "the reserve", DEALS))
    if rules := offered().get(game):
        step = partial(supply.stock_levels, rules, int(level))
        solver_time.run_later(Job(f"{game} {level}", step, f"{game} at level {level}", DEALS))


@shared_task(name="games.solver.prepare_deals")
def prepare_deals() -> None:
    preparation.work_a_while()


@shared_task(name="games.expire_attempts")
def expire_attempts() -> None:
    attempts.expire_overdue()
