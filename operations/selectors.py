"""The state of the whole service, for the readiness route and the metrics."""

from datetime import datetime, timedelta

from django.db.models import Min
from redis import RedisError

from common.messaging import redis
from common.messaging.tasks import QUEUES
from games.models import Attempt


def tally_lag(now: datetime) -> timedelta:
    oldest = Attempt.objects.filter(awaits_tally=True).aggregate(at=Min("ended_at"))["at"]
    return now - (oldest or now)


def queue_lengths() -> dict[str, int] | None:
    """None if Redis does not answer."""
    try:
        return {queue: redis.client().llen(queue) for queue in QUEUES}
    except RedisError:
        return None
