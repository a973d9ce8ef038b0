"""What the browser keeps of a game: it reaches the server from any page, and no other person."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from games import calendar
from games.models import Attempt, Mode
from tests.browser.axe import assert_usable
from tests.browser.driver import PHONE
from tests.support.deals import best_line, winning_line
from tests.support.people import PASSWORD
from tests.support.tools import eventually

pytestmark = pytest.mark.slow

LINE = best_line("saratoga")
KEPT_PAGE = "(path) => caches.match(path, { ignoreVary: true }).then(Boolean)"
HAS_HEARD_OF_PAUSE = (
    "() => JSON.parse(localStorage[`faceup:game:${board.dataset.attempt}`]).confirmed.paused"
)


def make_past_daily(attempt_id, is_expired):
    """A scene. Until it expires, the browser's clock is ahead of the server's."""
    now = datetime.now(UTC)
    Attempt.objects.filter(pk=attempt_id).update(
        mode=Mode.DAILY,
        date=calendar.today() - timedelta(2),
        expires_at=now if is_expired else None,
    )


def await_kept_page(page):
    page.evaluate("navigator.serviceWorker.ready")
    eventually(lambda: page.evaluate(KEPT_PAGE, page.url))


def reconnect(relay, page):
    relay.mend()
    page.evaluate("dispatchEvent(new Event('online'))")


def test_a_daily_won_offline_is_sent_by_the_home_page_and_can_be_reloaded_offline(visit, relay):
    visitor = visit(PHONE, url=relay.url, service_workers="allow").open("/daily/saratoga")
    page, path = visitor.page, f"/attempts/{visitor.attempt_id}"
    line = winning_line("saratoga", visitor.on_server()["board"])
    visitor.api("POST", f"{path}/moves", {"version": 0, "moves": line[:-1]})
    page.reload()
    expect(page.locator("#moves")).to_have_text(str(len(line) - 1))
    await_kept_page(page)
    relay.cut()
    visitor.click("Finish")
    visitor.click("FaceUp home", "link")
    expect(page.locator(".waiting-moves")).to_contain_text("as soon as the server can be reached")
    reconnect(relay, page)
    expect(page.get_by_role("region", name="Saratoga")).to_contain_text("Won in")
    expect(page.locator(".waiting-moves")).to_contain_text("Your win was waiting")
    assert visitor.api("GET", path)["status"] == "won"
    assert_usable(page)

    relay.cut()
    page.goto("/daily/saratoga")
    expect(page.locator("#result-moves")).to_have_text(str(len(line)))


def test_play_after_an_offline_resume_is_on_the_clock_whichever_page_sends_it(visit, relay):
    visitor = visit(url=relay.url).open("/play/saratoga/1")
    page, path = visitor.page, f"/attempts/{visitor.attempt_id}"

    def on_server():
        return visitor.api("GET", path)

    def resume_offline_and_move(move):
        """Returns the total of the pauses, as the server had it before the move."""
        visitor.click("Pause")
        page.wait_for_function(HAS_HEARD_OF_PAUSE)
        relay.cut()
        visitor.click("Resume")
        at_resume = on_server()["paused_ms"]
        visitor.move(move)
        return at_resume

    at_resume = resume_offline_and_move(LINE[0])
    reconnect(relay, page)
    first = visitor.settled()
    assert 0 < first["paused_ms"] <= at_resume
    assert not first["paused"]

    at_resume = resume_offline_and_move(LINE[1])
    visitor.click("Pause")
    page.goto("about:blank")
    relay.mend()
    page.route("**/pause", lambda route: (totals.append(on_server()), route.continue_()))
    totals = []
    page.goto("/no-such-page")
    expect(page.locator(".waiting-moves")).to_contain_text("have now been sent")
    assert first["paused_ms"] < totals[0]["paused_ms"] <= at_resume
    assert (on_server()["line"], on_server()["paused"]) == (LINE[:2], True)


def test_moves_that_cannot_be_sent_are_kept_or_their_loss_is_told(visit, relay):
    visitor, paths = visit(url=relay.url), []
    page, notices = visitor.page, visitor.page.locator(".waiting-moves")
    tabs = [visitor.another_tab().open(f"/play/saratoga/{seed}") for seed in (1, 2)]
    relay.cut()
    for tab in tabs:
        tab.move("draw")
        paths.append(f"/attempts/{tab.attempt_id}")
        tab.page.close()
    visitor.api("POST", f"{paths[0]}/moves", {"version": 0, "moves": ["6C-3"]})
    visitor.api("POST", f"{paths[1]}/resign")
    relay.mend()
    page.goto("/rules/saratoga")
    expect(notices).to_contain_text(["They do not count", "do not fit the game"])
    page.reload()
    expect(notices).to_contain_text(["do not fit the game"])
    visitor.click("Open your Saratoga game", "link")
    visitor.click("Take the other")
    assert visitor.settled()["line"] == ["draw"]


def test_signing_out_leaves_the_next_person_nothing_but_keeps_unsent_moves(visit, relay):
    visitor, name = visit(url=relay.url, service_workers="allow"), uuid4().hex
    page = visitor.page
    visitor.submit("/account/register", "Register", name=name, password=PASSWORD)
    expect(page.locator(".secret")).to_be_visible()
    unsent = visitor.another_tab().open("/play/saratoga/2")
    unsent_id = unsent.attempt_id
    sent_id = visitor.open("/play/saratoga/1").attempt_id
    await_kept_page(page)
    page.goto("/profile")
    page.route("**/moves", lambda route: route.abort())
    relay.cut()
    unsent.move("draw")
    unsent.page.close()
    relay.mend()
    visitor.click("Sign out")
    expect(page.get_by_role("link", name="Sign in", exact=True)).to_be_visible()
    page.unroute("**/moves")
    page.reload()
    expect(page.locator(".waiting-moves")).to_contain_text("a player who is signed out")
    eventually(lambda: not any(page.evaluate(KEPT_PAGE, f"/play/saratoga/{n}") for n in (1, 2)))
    assert sent_id not in page.evaluate("JSON.stringify(localStorage)")

    assert visitor.open("/play/saratoga/2").attempt_id != unsent_id
    visitor.submit("/account/sign-in", "Sign in", name=name, password=PASSWORD)
    expect(page.locator(".waiting-moves")).to_contain_text("have now been sent")
    assert visitor.api("GET", f"/attempts/{unsent_id}")["line"] == ["draw"]


def test_a_daily_played_past_midnight_keeps_its_own_address(visit):
    visitor = visit()
    page = visitor.page
    page.clock.install()
    day = visitor.open("/daily/saratoga").on_server()["date"]
    page.route("**/manifest.webmanifest", lambda route: route.abort())
    ten_past = calendar.closes_at(calendar.today()) + timedelta(minutes=10)
    page.clock.set_system_time(ten_past)
    visitor.win("saratoga")
    expect(page.locator("#result-title")).to_be_visible()
    assert page.url.endswith(f"/daily/saratoga/{day}")


def test_a_daily_that_expires_at_the_table_offers_its_replay_once_the_server_agrees(visit, site):
    visitor = visit()
    page, attempt_id = visitor.page, visitor.open_at("saratoga", "1", LINE[:2]).attempt_id
    page.goto("/rules/saratoga")
    page.evaluate("localStorage.clear()")
    site.call(f"{__name__}.make_past_daily", attempt_id, False)
    page.clock.install()
    page.goto(f"/attempts/{attempt_id}")
    # Until then, as when offline, the sheet has only what the browser knows.
    expect(page.get_by_role("dialog", name="Time ran out")).to_contain_text("The rest will be here")
    expect(page.locator("#result-moves")).to_have_text("2")
    site.call(f"{__name__}.make_past_daily", attempt_id, True)
    page.clock.fast_forward(6000)
    expect(page.locator("#result-steps .primary")).to_have_text("Review")
    visitor.click("Close")
    with page.expect_navigation():
        visitor.click("Carry on as practice")
    assert visitor.await_cards().settled()["line"] == LINE[:2]
