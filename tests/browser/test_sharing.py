from playwright.sync_api import expect

from tests.browser.axe import assert_usable
from tests.browser.driver import PHONE
from tests.support.deals import best_line

SHARE_SHEET = """async (answer) => {
  await navigator.clipboard.writeText("untouched");
  window.shared = [];
  delete Navigator.prototype.share;
  if (answer) Navigator.prototype.share = async (data) => {
    shared.push(data);
    if (answer !== "accepted") throw new DOMException("", answer);
  };
}"""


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
    friend.win("saratoga")
    mine, theirs = friend.settled()["elapsed_ms"], winner.on_server()["elapsed_ms"]
    verdict = f"You beat {name}" if mine < theirs else f"{name} was faster"
    expect(page.locator("#result-verdicts")).to_contain_text(verdict)
    assert_usable(page)


def test_a_share_sheet_is_used_if_it_works_and_the_clipboard_if_it_does_not(visit):
    visitor = visit(PHONE, permissions=["clipboard-read", "clipboard-write"])
    visitor.open_at("saratoga", "1", best_line("saratoga")[:-1]).click("Finish")
    page, link = visitor.page, f"{visitor.site_url}/result/{visitor.attempt_id}"

    def share(answer):
        """The links that the sheet was given, and what the clipboard then holds."""
        page.evaluate(SHARE_SHEET, answer)
        page.locator("#share").press("Enter")
        visitor.next_frames()
        shared, copied = page.evaluate("async () => [shared, await navigator.clipboard.readText()]")
        return [each["text"].split()[-1] for each in shared], copied.split()[-1]

    # Accepted, cancelled, and pressed again while the sheet is open.
    for answer in ("accepted", "AbortError", "InvalidStateError"):
        assert share(answer) == ([link], "untouched")
    assert share("NotAllowedError") == ([link], link)
    assert share(None) == ([], link)
    expect(page.locator("#share")).to_have_text("Copied")

    page.evaluate("navigator.clipboard.writeText = undefined")
    page.locator("#share").press("Enter")
    assert page.get_by_label("Text to copy").input_value().endswith(link)
