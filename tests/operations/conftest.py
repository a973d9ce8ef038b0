import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import QUIET_FLAGS
from tests.support.stack import IS_REAL
from tests.support.tools import chromium, missing_servers, require


def pytest_configure(config):
    config.addinivalue_line("markers", "once: picks its own storage, so one stack's run is enough")


def pytest_collection_modifyitems(config, items):
    """Deselected and not skipped, so that the list of skips stays a list of what is missing."""
    if not IS_REAL and not missing_servers():
        config.hook.pytest_deselected(items=[item for item in items if _runs_once(item)])
        items[:] = [item for item in items if not _runs_once(item)]


def _runs_once(item):
    return item.get_closest_marker("once") is not None


@pytest.fixture
def browser():
    """Every name leads to loopback, so a page can be opened as if from another machine."""
    flags = [*QUIET_FLAGS, "--no-proxy-server", "--host-resolver-rules=MAP * 127.0.0.1"]
    path = require(chromium(), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)
