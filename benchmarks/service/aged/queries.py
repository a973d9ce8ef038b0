"""Counts the queries of one visit, in whichever process and threads they run."""

import time
from collections import Counter
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from django.db.backends.signals import connection_created
from django.http import HttpRequest, JsonResponse
from django.utils.decorators import async_only_middleware

WATCH_HEADER, REPORT_PATH = "X-Count-Queries", "/counted-queries"


class Queries:
    def __init__(self) -> None:
        self.count, self.seconds = 0, Counter[str]()
        self._cpu_before = time.process_time()

    def report(self) -> dict[str, Any]:
        cpu_s = time.process_time() - self._cpu_before
        return {"queries": self.count, "slowest": self.seconds.most_common(3), "cpu_s": cpu_s}


watched = ContextVar[Queries | None]("watched", default=None)


def _count(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    began = time.perf_counter()
    try:
        return execute(sql, *rest)
    finally:
        if queries := watched.get():
            queries.count += 1
            queries.seconds[sql] += time.perf_counter() - began


def start_counting() -> None:
    connection_created.connect(_count_on)


def _count_on(connection: Any, **_: Any) -> None:
    if _count not in connection.execute_wrappers:
        connection.execute_wrappers.append(_count)


@async_only_middleware
def watch_requests(get_response: Any) -> Any:
    start_counting()
    latest = Queries()

    async def middleware(request: HttpRequest) -> Any:
        nonlocal latest
        if request.path == REPORT_PATH:
            return JsonResponse(latest.report())
        if WATCH_HEADER in request.headers:
            latest = Queries()
        watched.set(latest if WATCH_HEADER in request.headers else None)
        return await get_response(request)

    return middleware
