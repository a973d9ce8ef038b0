import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import DESKTOP, QUIET_FLAGS, Visitor
from tests.support.relay import Relay
from tests.support.tools import chromium, require

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    path = require(chromium(), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)


@pytest.fixture
def relay(site):
    with Relay(site.port) as running:
        yield running


@pytest.fixture
def visit(request, browser, site):
    """Makes a visitor with a browser of their own. Script errors and CSP reports fail the test."""
    visitors = []
    relayed = [request.getfixturevalue("relay").url] if "relay" in request.fixturenames else []

    def new(device=DESKTOP, url=site.url, **options):
        options["site_url"] = site.url if url in relayed else url
        visitors.append(Visitor.arrive(browser, url, device, **options))
        return visitors[-1]

    yield new
    for visitor in visitors:
        visitor.page.context.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []
