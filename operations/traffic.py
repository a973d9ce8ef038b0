"""What this process has served. It is on the move path, so it does no I/O unless asked to log."""

import logging
from functools import cache

from django.conf import settings
from django.http import HttpRequest
from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

logger = logging.getLogger(__name__)

disable_created_metrics()  # type: ignore[no-untyped-call]

OPEN_SOCKETS = Gauge("faceup_open_sockets", "WebSockets open on this process.")
ATTEMPT_CHANGES = Counter(
    "faceup_attempt_changes", "Batches of moves and resignations committed.", ["mode", "status"]
)
_REQUESTS = Counter("faceup_http_requests", "Replies sent.", ["method", "route", "status"])
_SECONDS = Histogram(
    "faceup_http_request_seconds",
    "Time taken to make a reply.",
    ["route"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
_METHODS = frozenset({"DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT"})


def record(request: HttpRequest, status: int, seconds: float) -> None:
    # The route's pattern, not the path: callers must not create metric series or write to the log.
    method = request.method if request.method in _METHODS else "other"
    if request.resolver_match:
        route = f"/{request.resolver_match.route}"
    else:
        route = "static" if request.path.startswith(settings.STATIC_URL) else "other"
    replies, durations = _series(method, route, status)
    replies.inc()
    durations.observe(seconds)
    if logger.isEnabledFor(logging.INFO):
        fields = {"method": method, "route": route, "status": status}
        logger.info("request", extra={"fields": {**fields, "ms": round(seconds * 1000, 1)}})


@cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(method, route, status), _SECONDS.labels(route)
