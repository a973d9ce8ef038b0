import re

from playwright.sync_api import expect

from common.ids import new_id
from tests.browser.axe import assert_usable
from tests.browser.driver import SMALLEST_PHONE, come_back_to


def test_one_link_takes_strangers_from_a_chat_into_a_club_with_no_reload(visit):
    owner = visit(SMALLEST_PHONE, permissions=["clipboard-read", "clipboard-write"])
    owner.page.goto("/")
    owner.click("Clubs", "link")
    owner.page.get_by_label("Club name").fill("W" * 32)
    owner.double_click("Create the club")
    expect(owner.page).to_have_url(re.compile(r"/clubs/\w+"))
    owner.page.wait_for_load_state()
    owner.click("Copy link")
    expect(owner.page.get_by_role("button", name="Copied")).to_be_visible()
    (club,) = owner.api("GET", "/clubs")["results"]
    link = owner.page.evaluate("navigator.clipboard.readText()")
    links = owner.page.get_by_role("navigation", name="Site").get_by_role("link").all()
    assert len({each.bounding_box()["y"] for each in links}) == 1

    friend, other, name = visit(SMALLEST_PHONE, color_scheme="dark"), visit(), f"Zoë {new_id()}"
    friend.page.goto(link)
    expect(friend.page.locator(".cover .face").first).to_be_visible()
    assert_usable(friend.page)
    friend.page.get_by_label("Your name").fill(name)
    friend.click("Join")
    other.submit(link, "Join")
    expect(
        come_back_to(owner.page).get_by_role("heading", name="2 requests to join")
    ).to_be_visible()
    assert_usable(owner.page)
    owner.click("Admit all")
    expect(friend.page).to_have_url(club["url"])

    other.open("/daily/saratoga")
    other.win("saratoga")
    expect(other.page.locator("#result-leaderboard")).to_be_visible()
    expect(other.page.locator("#result-clubs")).to_have_count(0)
    friend.open("/daily/saratoga").win("saratoga")
    expect(friend.page.locator("#result-clubs")).to_contain_text(f" of 2 in {club['name']}")
    friend.page.locator("#result-clubs a").click()
    expect(friend.page.locator("#standings .mine")).to_contain_text(name)
    expect(owner.page.get_by_role("region", name="Today")).to_contain_text("2 of 3 have played")

    owner.click("Members", "link")
    owner.click(f"Manage {name}", "link")
    owner.page.get_by_text("Ban from the club").click()
    owner.click("Yes, ban them")
    expect(come_back_to(friend.page).locator("main")).to_contain_text(
        "A club's pages are for its members"
    )
