from playwright.sync_api import expect

from tests.browser.axe import assert_usable
from tests.browser.driver import PHONE


def test_a_friend_follows_a_shared_result_to_the_profile_a_report_and_the_same_cards(visit):
    winner = visit(permissions=["clipboard-read", "clipboard-write"]).open("/play/saratoga/1")
    dealt, name = winner.board(), "W" * 31 + "S"
    winner.api("PATCH", "/me", {"name": name})
    winner.win("saratoga")
    winner.click("Share")
    link = winner.page.evaluate("navigator.clipboard.readText()").split()[-1]

    friend = visit(PHONE, color_scheme="dark")
    page = friend.page
    page.goto(link)
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Can you beat {name}?")
    assert_usable(page)
    friend.click(name, "link")
    expect(page.get_by_role("link", name="Saratoga")).to_be_visible()
    assert_usable(page)
    friend.click("Report this name, or a result", "link")
    page.get_by_label("What should the host know?").fill("Too wide")
    assert_usable(page)
    friend.double_click("Send the report")
    expect(page.get_by_role("status")).to_contain_text("Thank you")
    assert [each["note"] for each in friend.api("GET", "/me/export")["reports"]] == ["Too wide"]

    page.goto(link)
    friend.click("Play the same cards", "link")
    assert friend.await_cards().board() == dealt
