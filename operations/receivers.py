from contextlib import suppress
from typing import Any

from celery import signals
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.core.cache import caches
from django.db import DatabaseError, connection
from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import Player
from faceup_solver import process
from games.models import Attempt
from games.services import day_zone
from games.signals import attempt_changed
from operations import schema, traffic, worker_health
from operations.errors import CannotStart
from operations.services import startup

process.watchers.append(worker_health.note_solver)


@receiver(attempt_changed)
def count_change(attempt: Attempt, **_: Any) -> None:
    traffic.ATTEMPT_CHANGES.labels(attempt.mode, attempt.status).inc()


@receiver(post_delete, sender=Player)
def forget_name(instance: Player, **_: Any) -> None:
    """The admin's history would otherwise keep the name of a player who asked to be deleted."""
    LogEntry.objects.filter(object_id=instance.pk).delete()


@signals.celeryd_init.connect
def check_database(**_: Any) -> None:
    """For a worker in a process of its own. `faceup serve` checks for those that it runs."""
    try:
        startup.require_own_database()
    except DatabaseError as error:
        raise CannotStart(f"cannot open the database: {schema.explain(error)}") from error
    connection.close()
    signals.task_prerun.connect(read_calendar)


def read_calendar(**_: Any) -> None:
    if not caches["local"].get("calendar-read"):
        with suppress(DatabaseError):  # the task reports it, and the next one tries again
            day_zone.read()
            caches["local"].set("calendar-read", True, day_zone.READ_EVERY_S)


@signals.task_prerun.connect
def note_task(task: Any, **_: Any) -> None:
    if delivery := task.request.delivery_info:
        worker_health.note_task(delivery["routing_key"])


@signals.task_prerun.connect
def touch_heartbeat_file(**_: Any) -> None:
    """For container health checks. The schedule sends every queue a task at least once a minute."""
    with suppress(OSError):
        (settings.DATA_DIR / "pulse").touch()


@signals.beat_init.connect
def start_beat_heartbeat(**_: Any) -> None:
    # Without Redis, beat runs in the web process, where each win would touch the file.
    if settings.REDIS_URL:
        signals.after_task_publish.connect(touch_heartbeat_file)
