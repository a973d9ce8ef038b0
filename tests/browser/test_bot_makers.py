"""What someone who writes a bot uses: the profile's tokens, and the API's page."""

import json

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.driver import PHONE
from tests.support.tools import eventually

BOT = "<i>Beam</i>"


def test_a_bot_is_made_and_its_token_copied_rotated_and_revoked(visit, site):
    visitor = visit(PHONE, permissions=["clipboard-read", "clipboard-write"]).open(
        "/play/saratoga/1"
    )
    page = visitor.page

    def take_token():
        visitor.click("Copy")
        expect(page.locator("#copy")).to_have_text("Copied")
        token = page.evaluate("navigator.clipboard.readText()")
        assert serious_findings(page) == []
        visitor.click("I have saved it")
        return token

    def name_behind(token):
        headers = {"Authorization": f"Bearer {token}"}
        return httpx.get(f"{site.url}/api/v1/me", headers=headers, timeout=30).json().get("name")

    visitor.submit("/account/register", "Register", name="Bot maker", password="a long phrase 42")
    visitor.click("I have saved it")
    page.get_by_text("API tokens and bots").click()
    page.get_by_label("New bot's name").fill(BOT)
    visitor.click("Create bot")
    first = take_token()
    assert name_behind(first) == BOT
    expect(page.locator(".holder h3 bdi")).to_have_text(["Bot maker", BOT])
    assert serious_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    page.get_by_label("Token of").fill("laptop")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("The token is renamed.")
    page.get_by_text("Rotate or revoke this token").click()
    visitor.click("Yes, rotate it")
    second = take_token()
    assert (name_behind(first), name_behind(second)) == (None, BOT)
    exported = json.loads(visitor.download("Export my data"))
    assert [bot["name"] for bot in exported["player"]["bots"]] == [BOT]
    assert [attempt["seed"] for attempt in exported["attempts"]] == ["1"]
    page.get_by_text("Rotate or revoke this token").click()
    visitor.click("Yes, revoke it")
    expect(page.get_by_role("status")).to_have_text("The token is revoked.")
    assert name_behind(second) is None


@pytest.mark.slow
def test_the_api_page_makes_real_calls_follows_the_theme_and_loads_nothing_from_elsewhere(
    visit, site
):
    visitor, requests = visit(), []
    page = visitor.page
    page.on("request", lambda request: requests.append(request))

    def execute(summary):
        operation = page.locator(".opblock", has_text=summary)
        operation.locator(".opblock-summary-control").click()
        operation.get_by_role("button", name="Execute").click()
        return json.loads(operation.locator(".live-responses-table pre").first.text_content())

    page.context.add_cookies([{"name": "member", "value": "yes", "url": site.url}])
    page.goto("/api/docs")
    player = execute("Create a player, and get its token")
    visitor.click("Authorize")
    form = page.locator(".auth-container", has_text="Bearer").first
    form.get_by_role("textbox").fill(player["token"])
    findings = serious_findings(page)
    form.get_by_role("button", name="Authorize").click()
    form.get_by_role("button", name="Close").click()
    assert execute("Get your streaks")["id"] == player["id"]
    assert findings + serious_findings(page) == []
    assert [each for each in requests if not each.url.startswith((site.url, "data:"))] == []
    # A closed site shows the schema only to a member's cookie, which no trial call may carry.
    fetched = (each for each in requests if each.resource_type == "fetch")
    with_cookie = {each.url for each in fetched if "cookie" in each.all_headers()}
    assert with_cookie == {f"{site.url}/api/openapi.json"}

    def sheet():
        return page.locator(".swagger-ui").first.evaluate(
            "e => getComputedStyle(e).backgroundColor"
        )

    light = sheet()
    page.emulate_media(color_scheme="dark")
    eventually(lambda: sheet() == "rgb(28, 32, 34)")
    assert serious_findings(page) == []
    page.get_by_label("Theme").select_option("light")
    assert sheet() == light
