import os
from typing import Any

from celery import Celery, signals
from django.conf import settings

from config.environment import BadSetting

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


def create_app() -> Celery:
    created = Celery("faceup", set_as_current=False)
    created.config_from_object("django.conf:settings", namespace="CELERY")
    created.autodiscover_tasks()
    return created


app = create_app()


@signals.setup_logging.connect
def keep_django_logging(**_: Any) -> None:
    """Celery leaves logging alone if anything listens to this signal."""


@signals.celeryd_init.connect
def require_redis(**_: Any) -> None:
    if not settings.REDIS_URL:
        raise BadSetting("a separate worker needs REDIS_URL, or no task can reach it")


@signals.beat_init.connect
def catch_up(sender: Any, **_: Any) -> None:
    """Runs the whole schedule at start-up, rather than one period later."""
    for entry in sender.scheduler.schedule.values():
        entry.last_run_at -= entry.schedule.run_every
