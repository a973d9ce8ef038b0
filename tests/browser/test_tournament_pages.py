"""Pages that are left open while a tournament or its club changes, and the form abroad."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, come_back_to, scanned
from tests.browser.test_tournaments import resign, seated
from tests.support.callers import Caller


@pytest.fixture
def owner(site):
    return Caller(site.url, bot=False)


@pytest.fixture
def club(owner):
    return owner.ok("POST", "/clubs", {"name": "Aces", "approval": False})


def member_of(club, visitor):
    visitor.page.goto("/about")
    player = visitor.api("POST", "/guests")
    visitor.api("POST", "/clubs/join", {"code": club["code"]})
    return f"/clubs/{club['id']}/members/{player['id']}"


def test_open_pages_follow_a_handover_a_new_link_and_a_winner_struck_off(visit, site, owner, club):
    heir = visit()
    membership = member_of(club, heir)
    cup = owner.new_tournament(club=club["id"])
    site.call("deal_secret", cup["id"])
    lobby, screen, clubs_page = heir.page, heir.another_tab().page, heir.another_tab().page
    lobby.goto(cup["url"])
    screen.goto(f"{cup['url']}/screen")
    clubs_page.goto(club["url"])
    assert scanned(screen).endswith(f"/tournaments/{cup['id']}\n")

    owner.ok("PUT", membership, {"role": "owner"})
    expect(come_back_to(lobby).get_by_role("button", name="Cancel…")).to_be_visible()
    come_back_to(clubs_page).get_by_text("Invite people").click()
    code = owner.ok("POST", f"/clubs/{club['id']}/code")["code"]
    expect(come_back_to(clubs_page).get_by_text(code)).to_be_visible()
    expect(come_back_to(lobby).locator(f"#share[data-link*='{code}']")).to_be_visible()
    come_back_to(screen).wait_for_function(
        "code => document.getElementById('state')?.textContent.includes(code)", arg=code
    )
    screen.wait_for_load_state()
    assert scanned(screen) == f"{lobby.locator('#share').get_attribute('data-link')}\n"

    owner.tournament(cup, "join")
    attempt = owner.tournament(cup, "next")
    owner.move(attempt, *site.call("winning_line_of", attempt["id"]))
    site.call("bring_forward", cup["id"], "ends_at")
    for page in (lobby, screen):
        expect(come_back_to(page).locator(".place-1")).to_contain_text(owner.player["name"])
    owner.ok("DELETE", f"/tournaments/{cup['id']}/entrants/{owner.id}")
    for page in (lobby, screen):
        expect(page.locator(".verdict")).to_be_visible()


def test_a_series_keeps_its_zone_abroad_and_its_start_can_be_read(visit, owner, club):
    day = datetime.now(UTC).date() + timedelta(days=9)
    terms = {"repeat": "weekly", "time_zone": "Europe/London", "starts_at": f"{day}T19:00"}
    cup = owner.new_tournament(club=club["id"], **terms)
    phone = {**PHONE, "viewport": {"width": 390, "height": 844}}
    admin = visit(phone, timezone_id="Asia/Kolkata", locale="en-US")
    owner.ok("PUT", member_of(club, admin), {"role": "admin"})
    admin.page.goto(f"{cup['url']}/edit")
    start = admin.page.get_by_label("Start", exact=True)
    expect(start).to_have_value(f"{day}T19:00")
    expect(admin.page.locator("#zone")).to_have_text("(London time)")
    unsqueezed = "box => (box.style.cssText = 'flex: none; width: auto', box.offsetWidth)"
    assert start.evaluate("box => box.offsetWidth") >= start.evaluate(unsqueezed)
    start.fill(f"{day}T19:15")
    admin.click("Save")
    expect(admin.page.locator("#lobby")).to_be_visible()
    assert owner.tournament(cup)["time_zone"] == "Europe/London"
    assert owner.tournament(cup)["starts_at"] == cup["starts_at"].replace(":00:00", ":15:00")


def test_the_grid_stays_where_it_was_scrolled_to(visit, site, owner):
    cup = owner.new_tournament(deals=8)
    site.call("deal_secret", cup["id"])
    owner.tournament(cup, "join")
    page = visit(PHONE).page
    page.goto(f"{cup['url']}/standings")
    grid = page.locator(".grid-scroll")
    grid.evaluate("grid => grid.scrollLeft = 120")
    owner.tournament(cup, "next")
    expect(come_back_to(page).locator(".cell.playing")).to_be_attached()
    assert grid.evaluate("grid => grid.scrollLeft") == 120


@pytest.mark.slow
def test_the_next_deal_is_named_and_awaited_while_the_server_is_down(visit, site, relay, owner):
    cup = owner.new_tournament()
    site.call("deal_secret", cup["id"])
    visitor = seated(visit(url=relay.url, service_workers="allow"), cup)
    first, page = visitor.attempt_id, visitor.page
    page.reload()
    visitor.await_cards()
    page.wait_for_function("async () => Boolean(await caches.match(location.pathname))")
    page.evaluate("navigator.serviceWorker.ready")
    resign(visitor)
    expect(page.locator("#result-title")).to_have_text("Deal 1 resigned")
    relay.cut()
    visitor.click("Play deal 2 of 2", "link")
    expect(page.locator("#overlay-wait")).to_contain_text("The server cannot be reached")
    expect(page.locator("#deal-number")).to_have_text("Deal 2 of 2")
    relay.mend()
    expect(page.locator("#overlay")).to_be_hidden()
    assert visitor.await_cards().attempt_id != first
