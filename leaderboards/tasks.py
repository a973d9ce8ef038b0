from celery import shared_task

from leaderboards.services import recounts
from leaderboards.services import tally as service


@shared_task(name="leaderboards.tally")
def tally(attempt_id: str) -> None:
    service.tally(attempt_id)


@shared_task(name="leaderboards.sweep")
def sweep() -> None:
    service.sweep()
    recounts.finish_all()
