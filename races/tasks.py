from celery import shared_task

from races.services import progress, ratings


@shared_task(name="races.rate")
def rate() -> None:
    ratings.rate_waiting()


@shared_task(name="races.sweep")
def sweep() -> None:
    progress.sweep()
    ratings.rate_waiting()
