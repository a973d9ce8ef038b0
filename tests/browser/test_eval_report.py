import pytest
from playwright.sync_api import expect

from faceup_lab.cli import main
from tests.browser.axe import assert_usable
from tests.lab.naming import subject, winner_of


@pytest.mark.slow
def test_the_report_stands_alone_and_shows_names_as_text(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bots = winner_of("<img src=x>.py", "12"), subject("chats"), subject("raises")
    main(["eval", "--game", "saratoga", "--seeds", "1-4", "--html", "report.html", *bots])
    for scheme, width in (("light", 360), ("dark", 1440)):
        with browser.new_context(
            color_scheme=scheme, viewport={"width": width, "height": 640}
        ) as context:
            page, fetched = context.new_page(), []
            page.on("request", fetched.append)
            page.goto((tmp_path / "report.html").as_uri())
            expect(page.get_by_role("row").nth(1)).to_contain_text("<img src=x>.py:play2/450.0%")
            expect(page.locator("pre").nth(2)).to_contain_text("<b>\\x1b[2J")
            chart = page.locator("section svg").first
            assert chart.locator("rect").bounding_box()["width"] == pytest.approx(
                chart.bounding_box()["width"] / 2, abs=1
            )
            assert len(fetched) == 1
            assert_usable(page)
