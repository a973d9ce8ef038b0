from celery import shared_task

from operations.services import cleanup


@shared_task(name="operations.clean_up")
def clean_up() -> None:
    cleanup.clean_up()
