"""A table whose player is no longer signed in, or has only just signed in."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE

PASSWORD = "plenty of cards"


@pytest.fixture
def name():
    return f"Player {uuid4().hex[:8]}"


def at_table(visit, site, name, **options):
    visitor = visit(PHONE, **options)
    visitor.page.goto("/")
    site.call("register", visitor.api("POST", "/guests")["id"], name, PASSWORD)
    visitor.submit("/account/sign-in", "Sign in", name=name, password=PASSWORD)
    visitor.page.wait_for_url("**/profile")
    visitor.open("/play/saratoga/1").move("draw")
    visitor.settled()
    return visitor


def sign_in_here(visitor, name):
    visitor.page.locator('[name="name"]').fill(name)
    visitor.page.locator('[name="password"]').fill(PASSWORD)
    visitor.click("Sign in")
    return visitor.await_cards()


@pytest.mark.slow
def test_with_the_cookie_lost_moves_are_kept_and_sent_after_signing_in(visit, site, relay, name):
    visitor = at_table(visit, site, name, url=relay.url)
    page, banner = visitor.page, visitor.page.locator("#banner-text")
    page.context.clear_cookies()
    relay.cut()
    visitor.play(["draw", "6C-3"])
    relay.mend()
    words = "You have been signed out. Sign in to send the 2 moves kept in this browser."
    expect(banner).to_have_text(words)
    expect(page.locator("#connection-state")).to_be_hidden()
    page.reload()
    expect(banner).to_have_text(words)

    # Not even another player's game at the same address loses them.
    kept = visitor.attempt_id
    visitor.click("Start afresh")
    expect(page.locator("#moves")).to_have_text("0")
    assert visitor.await_cards().attempt_id != kept
    page.goto(f"/account/sign-in?next=/attempts/{kept}")
    assert sign_in_here(visitor, name).settled()["line"] == ["draw", "draw", "6C-3"]


@pytest.mark.slow
def test_signing_out_elsewhere_stops_the_table_until_signed_in_again(visit, site, name):
    visitor = at_table(visit, site, name)
    other = visitor.another_tab()
    other.page.goto("/profile")
    other.click("Sign out")
    banner = visitor.page.locator("#banner-text")
    expect(banner).to_have_text("You have been signed out. Sign in to carry on.")
    visitor.move("6C-3")
    expect(banner).to_contain_text("send the 1 move kept")
    expect(visitor.page.locator("#connection-state")).to_be_hidden()
    visitor.click("Sign in")
    assert sign_in_here(visitor, name).settled()["line"] == ["draw", "6C-3"]


def test_the_last_players_saved_game_makes_way_on_a_shared_device(visit):
    visitor = visit().open("/play/saratoga/1")
    visitor.move("draw")
    theirs = visitor.settled()["id"]
    visitor.page.context.clear_cookies()
    visitor.page.reload()
    expect(
        visitor.page.locator(f'#board[data-attempt]:not([data-attempt="{theirs}"])')
    ).to_be_visible()
    assert visitor.settled()["line"] == []


def test_a_new_device_is_offered_sign_in_and_told_if_its_try_is_unranked(visit, site, name):
    old = visit()
    old.page.goto("/")
    site.call("register", old.api("POST", "/guests")["id"], name, PASSWORD)
    new = visit(PHONE)
    page, offer = new.page, new.page.get_by_role("link", name="Sign in first")
    page.goto("/")
    page.locator('a[data-starts][href="/daily/saratoga"]').click()
    expect(offer).to_have_attribute("href", "/account/sign-in?next=/daily/saratoga")
    new.click("Start the clock")
    new.await_cards().move("draw")
    expect(page.locator("#deal-name")).to_contain_text("Daily")
    assert "Unranked" not in page.locator("#deal-name").text_content()

    new.another_tab().submit("/account/sign-in", "Sign in", name=name, password=PASSWORD)
    expect(page.locator("#deal-name")).to_contain_text("Unranked")
    expect(page.locator("#announcer")).to_contain_text("begun as a guest")
    new.move("draw")
    assert new.settled()["line"] == ["draw", "draw"]
    page.goto("/daily/bakers-dozen")
    expect(page.locator("#start")).to_be_visible()
    expect(offer).to_have_count(0)
