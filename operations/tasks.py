from celery import shared_task

from operations.services import cleanup, planner


@shared_task(name="operations.clean_up")
def clean_up() -> None:
    cleanup.clean_up()
    planner.refresh_statistics()
