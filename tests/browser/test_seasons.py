"""A quarter's league is set up on a phone, and its organiser never touches it again."""

from playwright.sync_api import expect

from common.ids import new_id
from tests.browser.axe import assert_usable
from tests.browser.driver import PHONE, come_back_to
from tests.browser.test_tournament_pages import scanned
from tests.browser.test_tournaments import CLIPBOARD, copied_by


def test_a_league_set_up_in_one_form_runs_to_its_champion(visit, site):
    host = visit(PHONE, timezone_id="Asia/Tokyo", **CLIPBOARD)
    friend, name = visit(PHONE, color_scheme="dark"), f"<b>{new_id()}"
    host.page.goto("/tournaments")
    host.click("New season", "link")
    host.click("A weekly evening for a quarter Three deals, in the same two hours", "radio")
    host.page.get_by_label("Your new club's name").fill("The third floor")
    host.click("I approve each person who joins", "checkbox")
    expect(host.page.locator("#plan")).to_contain_text(
        "19:00, Tokyo time. It stays open for 2 hours"
    )
    # The quickest game to deal.
    host.page.locator("[name=games]:checked").press("Space")
    host.click("Baker's Dozen", "checkbox")
    host.page.get_by_text("Rounds, deals and time zone").press("Enter")
    expect(host.page.get_by_label("Best to count")).to_be_visible()
    assert_usable(host.page)
    host.double_click("Start the season")
    expect(host.page.get_by_role("heading", name="Round 1 of 13")).to_be_visible()
    path, season = host.page.url.removeprefix(site.url), host.page.url.rpartition("/")[2]
    invitation = copied_by(host, "Invite people").split()[-1]
    screen = host.page
    screen.set_viewport_size({"width": 1280, "height": 720})
    host.click("Big screen", "link")
    assert scanned(screen) == f"{invitation}\n"

    friend.submit(invitation, "Join", name=name)
    for number in (1, 2):
        site.call("deal_secret", site.call("open_next_round", season))
        friend.page.goto("/")
        friend.click(f"Play round {number}", "link")
        friend.await_cards().win("bakers-dozen")
        expect(friend.page.locator("#result-title")).to_have_text("Deal 1 won!")
        expect(come_back_to(screen).locator("aside h2")).to_have_text(f"Round {number} of 13")
        expect(come_back_to(screen).locator(".round-leaders")).to_contain_text(name)
    expect(screen.locator("main tbody")).to_contain_text(f"{name} 100")

    site.call("age_season", season, 13 * 7 * 86_400)
    expect(come_back_to(screen).locator(".champion")).to_have_text(f"{name} is the champion")
    assert screen.locator("body").bounding_box() == screen.locator("html").bounding_box()
    assert_usable(screen)
    friend.page.goto(path)
    expect(friend.page.locator(".place-1")).to_contain_text("200 points")
    assert_usable(friend.page)
    assert ",200,2,2," in friend.download("Download (CSV)")
