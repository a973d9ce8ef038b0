import pytest
from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, Visitor
from tests.operations.host import inside
from tests.support.callers import Caller
from tests.support.site import Site

pytestmark = pytest.mark.slow


def test_a_moderator_works_in_a_browser_within_the_content_policy(browser):
    server = Site()
    server.create_tables()
    inside(server.environment, "furnish()")
    with server:
        moderator, viewer = Visitor.arrive(browser, server.url, DESKTOP), Caller(server.url)
        page = moderator.page
        page.on(
            "response", lambda reply: reply.status < 400 or moderator.problems.append(reply.url)
        )

        def ranked():
            leaderboard = viewer.get("/leaderboards/saratoga/all?league=bots")
            return [row["player"]["name"] for row in leaderboard["results"]]

        def follow(name):
            page.get_by_role("link", name=name).first.click()
            page.wait_for_load_state()

        moderator.submit("/admin", "Sign in", username="mod", password="plenty of cards")
        follow("Players")
        follow("Ben")
        page.get_by_label("Name:").fill("Benedict")
        page.get_by_label("Hidden").uncheck()
        moderator.click("Save")
        expect(page.get_by_text("was changed successfully")).to_be_visible()
        assert "Benedict" in ranked()

        follow("Attempts")
        page.locator("#action-toggle").check()
        page.locator("[name=action]").select_option("void")
        page.locator("button[name=index]").click()
        expect(page.get_by_text("2 results were voided.")).to_be_visible()
        assert ranked() == []
        page.locator("#result_list tbody th a").first.click()
        expect(page.get_by_label("Voided")).to_be_checked()
        follow("History")
        expect(page.get_by_role("cell", name="Voided.")).to_be_visible()
        moderator.click("Log out")
        page.wait_for_url(f"{server.url}/")
        page.goto("/admin")
        expect(page.get_by_role("button", name="Sign in")).to_be_visible()
        assert moderator.problems == []
