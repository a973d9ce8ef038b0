from celery import shared_task

from games.services import attempts, preparation


@shared_task(name="games.solver.prepare_deals")
def prepare_deals() -> None:
    preparation.work_a_while()


@shared_task(name="games.expire_attempts")
def expire_attempts() -> None:
    attempts.expire_overdue()
