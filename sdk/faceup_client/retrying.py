"""When to try again, and when to give up."""

import logging
import random
import time
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from faceup_client.errors import FaceUpError, RateLimited, Refusal, Unavailable, Unreachable

logger = logging.getLogger("faceup_client")

TRANSIENT_ERRORS = (RateLimited, Unavailable, Unreachable)
_FIRST_PAUSE_S = 0.1
_LONGEST_PAUSE_S = 3


class Retries:
    """Exponential back-off for one call. `patience_s` counts from the first failure."""

    def __init__(self, patience_s: float) -> None:
        self._patience_s = patience_s
        self._failed_at: float | None = None
        self._pause_s = _FIRST_PAUSE_S

    def wait_or_raise(self, error: FaceUpError, patience_s: float | None = None) -> None:
        now = time.monotonic()
        if self._failed_at is None:
            self._failed_at = now
        asked = error.details.get("retry_after") if isinstance(error, Refusal) else None
        # Jitter, so that bots which were cut off together do not all come back together.
        pause_s = self._pause_s * random.uniform(0.5, 1)
        if isinstance(asked, int | float):
            pause_s = max(pause_s, asked)
        if now + pause_s - self._failed_at > (patience_s or self._patience_s):
            raise error
        logger.info("%s Trying again in %.1f s.", error, pause_s)
        time.sleep(pause_s)
        self._pause_s = min(2 * self._pause_s, _LONGEST_PAUSE_S)


def seconds_in(retry_after: str) -> float | None:
    """The header holds seconds or, from some proxies, a date."""
    with suppress(ValueError):
        return int(retry_after)
    with suppress(ValueError, TypeError):
        return (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds()
    return None
