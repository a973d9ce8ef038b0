"""Has the solver loaded while people play, so that a hint does not wait for it to start."""

import math
import time

from django.conf import settings

from common.messaging.tasks import enqueue

_MOST_S_BETWEEN_CALLS = 30

_called_at = -math.inf


def expect_questions() -> None:
    """Cheap enough for every move. A call that is lost costs only a slower hint."""
    global _called_at
    now = time.monotonic()
    between_s = min(_MOST_S_BETWEEN_CALLS, settings.SOLVER_IDLE_SECONDS / 10)
    if between_s and now - _called_at >= between_s:
        _called_at = now
        enqueue("analysis.hints.stand_by", expires_s=_MOST_S_BETWEEN_CALLS)


def may_be_asleep() -> bool:
    return time.monotonic() - _called_at > settings.SOLVER_IDLE_SECONDS
