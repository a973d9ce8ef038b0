"""Hands work to Celery, by task name so that services need not import their own adapters."""

import logging

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)

TALLY_QUEUE, SOLVER_QUEUE, HINTS_QUEUE = QUEUES = ("tally", "solver", "hints")


def enqueue(task_name: str, *args: str, expires_s: float | None = None) -> None:
    """Queues after the commit. A failure is only logged: a sweep or a client's retry redoes it."""

    def send() -> None:
        try:
            current_app.send_task(
                task_name, args, expires=expires_s, retry=False, ignore_result=True
            )
        except Exception as error:
            logger.warning("%s was not queued, and waits for its sweep: %s", task_name, error)

    transaction.on_commit(send)
