import gc
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from threading import Barrier
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.conf import settings as django_settings
from django.core.cache import cache
from django.db import connection
from hypothesis import settings

from games import calendar
from tests import tiers
from tests.support import frames, migrated, stack
from tests.support.callers import Caller
from tests.support.site import Site
from tests.support.tools import free_port

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every process that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Most of what importing makes is kept, so looking for garbage meanwhile is wasted.
gc.set_threshold(200_000)

NOON = datetime(2030, 3, 13, 12, tzinfo=UTC)


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    run = config.pluginmanager.subset_hook_caller("pytest_cmdline_main", [sys.modules[__name__]])
    return frames.call_in_large_block(lambda: run(config=config))


def pytest_itemcollected(item):
    if tiers.is_slow(item):
        item.add_marker("slow")


def pytest_collection_modifyitems(config, items):
    """A run leaves out, and does not count as skipped, what the other stack's run covers."""

    def belongs(item):
        markers = {marker.name for marker in item.iter_markers()}
        return "both_stacks" in markers or ("real_stack" in markers) == stack.IS_REAL

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = filter(belongs, items)


def pytest_collection_finish():
    """Each full collection would otherwise walk every library that the tests import."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Gives pytest-django a test database that is migrated already."""
    if stack.IS_REAL:
        migrated.copy_to_postgres(url := stack.shared_servers()[0].new_database())
        name = url.rpartition("/")[2]
    else:
        # A file, since SQLite in memory locks differently from what users run.
        migrated.copy_to_sqlite(name := django_settings.DATA_DIR / "test.sqlite3")
    connection.settings_dict["TEST"]["NAME"] = str(name)


@pytest.fixture(scope="session")
def django_db_keepdb():
    return True


@pytest.fixture(scope="session")
def site():
    # One featured game, so that its pages are the same on any date.
    own = {"DJANGO_SETTINGS_MODULE": "tests.site_settings", "FACEUP_FEATURED_GAMES": "saratoga"}
    with Site(**own) as running:
        yield running
        running.assert_no_errors()


@pytest.fixture(autouse=True)
def _leave_nothing_behind(request):
    """Whoever is left in a queue would be paired with the next test's racer."""
    site = request.getfixturevalue("site") if "site" in request.fixturenames else None
    yield
    cache.clear()
    calendar.follow(None)
    if site:
        site.call("empty_the_queues")


@pytest.fixture(scope="session")
def second_url(site):
    """Another web process of the same site. The embedded stack has only the one."""
    if site.is_embedded:
        return site.url
    site.start_web(port := free_port())
    return f"http://127.0.0.1:{port}"


@pytest.fixture
def clock(settings):
    """Stands still at noon on a Wednesday until a test moves it. Days turn by UTC."""
    settings.DAY_ZONE, settings.FEATURED_GAMES = ZoneInfo("UTC"), []
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


@pytest.fixture
def bot(db):
    cache.clear()
    return Caller()


@pytest.fixture
def at_once(transactional_db):
    """Runs functions on a thread and a connection each, released together."""

    def run(*functions):
        gate = Barrier(len(functions))

        def one(function):
            gate.wait()
            try:
                return function()
            finally:
                connection.close()

        with ThreadPoolExecutor(len(functions)) as pool:
            return list(pool.map(one, functions))

    return run
