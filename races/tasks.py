from celery import shared_task

from races.services import course, ratings


@shared_task(name="races.rate")
def rate() -> None:
    ratings.rate_waiting()


@shared_task(name="races.sweep")
def sweep() -> None:
    course.sweep()
    ratings.rate_waiting()
