import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import QUIET_FLAGS
from tests.support.tools import chromium, require


@pytest.fixture
def browser():
    """Every name leads to loopback, so a page can be opened as if from another machine."""
    flags = [*QUIET_FLAGS, "--no-proxy-server", "--host-resolver-rules=MAP * 127.0.0.1"]
    path = require(chromium(), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)
