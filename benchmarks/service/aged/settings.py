"""The real settings, with queries counted, and nothing running but what is being measured."""

from config.settings import *  # noqa: F403
from config.settings import CELERY_BEAT_SCHEDULE, MIDDLEWARE

MIDDLEWARE = ["benchmarks.service.aged.queries.watch_requests", *MIDDLEWARE]
PERIODIC_TASKS, CELERY_BEAT_SCHEDULE = [each["task"] for each in CELERY_BEAT_SCHEDULE.values()], {}
CELERY_TASK_ROUTES = {"*": {"queue": "never-consumed"}}
# A real hash is slow by design, and would hide the rest of a sign-in's cost.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
