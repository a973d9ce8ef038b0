"""Keeps the solver running while people play, so that a hint does not wait for it to start."""

import math
import time

from django.conf import settings

from common.messaging.tasks import enqueue

_MAX_INTERVAL_S = 30

_called_at = -math.inf


def expect_questions() -> None:
    """Cheap enough for every move. A call that is lost costs only a slower hint."""
    global _called_at
    now = time.monotonic()
    interval_s = min(_MAX_INTERVAL_S, settings.SOLVER_IDLE_SECONDS / 10)
    if interval_s and now - _called_at >= interval_s:
        _called_at = now
        enqueue("analysis.hints.stand_by", expires_s=_MAX_INTERVAL_S)


def may_be_asleep() -> bool:
    return time.monotonic() - _called_at > settings.SOLVER_IDLE_SECONDS
