"""Every page that meets a missing deal says so, and carries on by itself."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, PHONE
from tests.support.site import Site

pytestmark = pytest.mark.slow

# The solver's process stops at its first import for as long as the file `away` exists.
AWAY = """
import os, sys, time
while "faceup_solver.child" in sys.orig_argv and os.path.exists({away!r}):
    time.sleep(0.1)
"""


def test_pages_wait_for_a_solver_that_is_away_and_carry_on(visit, tmp_path):
    (away := tmp_path / "away").touch()
    (tmp_path / "sitecustomize.py").write_text(AWAY.format(away=str(away)))
    with Site(is_new=True, PYTHONPATH=str(tmp_path), FACEUP_GAMES="saratoga") as site:

        def arrive(path, press=None, device=PHONE):
            page = visit(device, site.url).page
            page.goto(path)
            if press:
                page.locator(press).click()
            return page

        notes = [
            arrive(path).get_by_text("deal is being prepared").first
            for path in ("/", "/archive/saratoga", "/leaderboards/saratoga")
        ]
        tables = [
            arrive("/daily/saratoga", "#start"),
            arrive("/play/saratoga", device=DESKTOP),
            arrive("/play/saratoga?difficulty=3"),
        ]
        races = [
            arrive("/race?game=saratoga", "#quick", DESKTOP),
            arrive("/race?game=saratoga", "#quick"),
            arrive("/race?game=saratoga", "[data-opponent=house-easy]"),
        ]
        for note in notes:
            expect(note).to_be_visible()
        for page in tables:
            expect(page.locator("#overlay-wait")).to_contain_text("is being prepared")
        for page in races:
            expect(page.locator("#lobby-title")).to_have_text("Preparing the deal")
        away.unlink()
        for page in (*races, *tables):
            expect(page.locator("#board [data-card]")).to_have_count(52, timeout=120_000)
            expect(page.locator("#overlay")).to_be_hidden()
        for note in notes:
            expect(note).to_be_hidden()
        site.assert_no_errors()
