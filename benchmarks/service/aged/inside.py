"""What runs inside an install, in a process of its own."""

import gc
import time
from functools import cache
from typing import Any

from django.db import connection

from benchmarks.service.aged import admin, history, jobs, routes
from benchmarks.service.aged.fixtures import Fixtures
from benchmarks.service.aged.queries import REPORT_PATH, Queries, start_counting, watched
from benchmarks.service.aged.visits import Visit
from tests.support import scenes

_fixtures = cache(Fixtures)
start_counting()


def build(scale: float) -> None:
    gc.disable()  # or it would walk millions of rows, again and again
    scenes.migrate()
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor, connection.constraint_checks_disabled():
        if is_sqlite:
            cursor.execute("PRAGMA journal_mode=OFF")
            cursor.execute("PRAGMA cache_size=-2000000")
        history.fill(scale)
        # As autovacuum would have. SQLite gets only what the site itself does for it.
        cursor.execute("PRAGMA journal_mode=WAL" if is_sqlite else "VACUUM ANALYZE")
    scenes.stock_up()
    connection.close()


@cache
def all_visits() -> dict[str, Visit]:
    found = (*jobs.periodic(), *admin.visits(), *routes.visits(), *jobs.heavy())
    return {visit.name: visit for visit in found}


def plan() -> list[tuple[str, bool, bool]]:
    return [(name, each.is_linear, each.is_repeatable) for name, each in all_visits().items()]


def new_mover(url: str) -> tuple[str, str]:
    """A token, and a game to move in."""
    data = _fixtures(url)
    mover = data.guest()
    return mover.token, data.post("/attempts", mover, game=history.GAME)["id"]


def visit(url: str, name: str) -> dict[str, Any]:
    """Its times are on the clock that all processes share."""
    data = _fixtures(url)
    try:
        act = all_visits()[name].prepare(data)
        watched.set(own := Queries())
        began = time.monotonic()
        act()
        times = {"began": began, "ended": time.monotonic()}
        is_request = getattr(act, "__name__", "") == "send"
        return times | (data.http.get(REPORT_PATH).json() if is_request else own.report())
    finally:
        watched.set(None)
        data.leave_races()
