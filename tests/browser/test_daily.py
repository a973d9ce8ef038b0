import re

import pytest
from playwright.sync_api import expect

from faceup_engine.variants import GAMES
from tests.browser.axe import serious_findings
from tests.browser.driver import DESKTOP, PHONE
from tests.support.deals import best_line, winning_line

PASSWORD = "plenty of cards"


def ranked_win(visitor):
    expect(visitor.page.locator("#result-leaderboard")).to_be_visible()
    return visitor.settled()


@pytest.mark.parametrize(
    ("game", "device"), [("bakers-dozen", DESKTOP), ("saratoga", PHONE)], ids=["desktop", "phone"]
)
def test_a_newcomer_wins_the_daily_and_finds_it_on_the_board(visit, game, device):
    visitor = visit(device, storage_state=None)
    page = visitor.page
    page.goto("/")
    if game == "saratoga":
        visitor.click("Play today's deal", "link")
    else:
        page.get_by_text("more games have a deal today").click()
        page.get_by_role("link", name=GAMES[game].name).first.click()
    expect(page.locator("#overlay")).to_contain_text("Ace to King")
    visitor.click("Start the clock")
    visitor.await_cards().play(winning_line(game, visitor.board()))
    won = ranked_win(visitor)
    assert won["status"] == "won"
    expect(page.locator("#result-streak")).to_contain_text("1-day streak")
    assert page.locator("#result").evaluate("sheet => sheet.scrollHeight <= sheet.clientHeight")
    time = page.locator("#result-time").text_content()[:3]  # a tie may lengthen either
    visitor.click("Leaderboard", "link")
    expect(page.locator("tr.mine")).to_contain_text(visitor.api("GET", "/me")["name"])
    expect(page.locator("tr.mine")).to_contain_text(time)


@pytest.mark.parametrize("game", ["good-measure", "whitehead", "klondike", "canfield"])
@pytest.mark.slow
def test_a_relatives_daily_is_won_on_a_phone(visit, game):
    visitor = visit(PHONE).open(f"/daily/{game}")
    visitor.play(winning_line(game, visitor.settled()["board"]))
    assert ranked_win(visitor)["status"] == "won"


def test_restart_reload_and_going_offline_keep_the_attempt_and_its_clock(visit):
    visitor = visit().open("/daily/saratoga")
    visitor.move("draw")
    before = visitor.settled()
    expect(visitor.page.locator("#clock")).to_have_text(re.compile("0:0[2-9]"))
    visitor.click("Restart")
    visitor.settled()
    visitor.page.context.set_offline(True)
    visitor.page.context.set_offline(False)
    visitor.page.evaluate("localStorage.clear()")
    visitor.page.reload()
    after = visitor.await_cards().settled()
    assert (after["id"], after["started_at"], after["first"]) == (
        before["id"],
        before["started_at"],
        True,
    )
    assert visitor.page.locator("#clock").text_content() >= "0:02"


@pytest.mark.slow
def test_history_and_streak_come_along_to_a_new_phone(visit, site):
    name = "<img src=x onerror=f()> 山田"
    old = visit(PHONE).open("/daily/bakers-dozen")
    site.call("past_wins", old.api("GET", "/me")["id"], "bakers-dozen", 2)
    old.win("bakers-dozen")
    ranked_win(old)
    old.submit("/account/register", "Register", name=name, password=PASSWORD)
    expect(old.page.locator(".secret")).to_be_visible()

    new = visit(PHONE)
    new.submit("/account/sign-in", "Sign in", name=name.upper(), password=PASSWORD)
    expect(new.page.locator("h1")).to_have_text(name)
    expect(new.page.locator(".heading .streak")).to_contain_text("3-day streak")
    expect(new.page.locator(".history tbody tr")).to_have_count(3)
    expect(new.page.locator(".chart .dot")).to_have_count(3)
    new.page.goto("/archive/bakers-dozen")
    expect(new.page.locator("a.day.won[aria-current]")).to_have_count(1)
    new.page.goto("/leaderboards/bakers-dozen")
    expect(new.page.locator("tr.mine bdi")).to_have_text(name)


@pytest.mark.slow
def test_the_leaderboard_pages_and_refreshes_without_a_reload(visit, site):
    visitor = visit()
    today = visitor.api("GET", "/dailies/saratoga/today")["date"]
    page = visitor.page
    page.goto("/leaderboards/saratoga")
    page.evaluate("window.neverReloaded = true")
    site.call("crowd", "saratoga", today, 55)
    expect(page.locator("tbody tr")).to_have_count(50)
    visitor.click("Next", "link")
    expect(page.locator("tbody td").first).to_have_text("51")
    visitor.click("Week", "link")
    expect(page.get_by_role("columnheader", name="Points")).to_be_visible()
    assert page.evaluate("window.neverReloaded")


def test_the_result_shows_par_and_shares_no_cards(visit, site):
    line = best_line("bakers-dozen", "4")
    site.call("set_par", "bakers-dozen", "4", len(line) + 2)
    visitor = visit(permissions=["clipboard-read", "clipboard-write"])
    visitor.open_at("bakers-dozen", "4", line[:-1]).click("Finish")
    expect(visitor.page.locator("#result")).to_contain_text("You beat par!")
    expect(visitor.page.locator("#result")).to_contain_class("under-par")
    assert serious_findings(visitor.page) == []
    expect(visitor.page.locator("#result-par")).to_contain_text(f"2 under par ({len(line) + 2})")
    visitor.click("Share")
    shared = visitor.page.evaluate("navigator.clipboard.readText()")
    assert shared.endswith(f"/result/{visitor.attempt_id}")
    assert not re.search(r"\b[A2-9TJQK][CDHS]\b", shared)


def test_resigning_asks_first_and_offers_another_go_and_never_hides_a_win(visit):
    visitor = visit().open("/daily/saratoga")
    first = visitor.attempt_id
    visitor.click("Menu")
    visitor.click("Resign")
    expect(visitor.page.locator("#confirm-resign")).to_contain_text("Only your first attempt")
    visitor.click("Resign")
    expect(visitor.page.locator("#result-title")).to_have_text("You resigned")
    visitor.page.reload()
    expect(visitor.page.locator("#result-home-count")).to_have_text("0 of 52")
    assert serious_findings(visitor.page) == []
    with visitor.page.expect_navigation():
        visitor.click("Try again")
    again = visitor.await_cards().settled()
    assert (again["id"] != first, again["first"], again["status"]) == (True, False, "playing")

    visitor.win("saratoga")
    with visitor.page.expect_navigation():
        visitor.click("Try for fewer moves")
    visitor.await_cards().click("Menu")
    visitor.click("Resign")
    expect(visitor.page.locator("#resign-cost")).to_contain_text("Your win stands")
    visitor.click("Resign")
    with visitor.page.expect_navigation():
        visitor.click("See your win", "link")
    expect(visitor.page.locator("#result-title")).to_be_visible()
    assert visitor.attempt_id == again["id"]


def test_a_random_deal_gets_a_link_that_resumes_it(visit):
    visitor = visit().open("/play/saratoga")
    visitor.move("draw")
    attempt = visitor.settled()
    assert visitor.page.url.endswith(f"/play/saratoga/{attempt['seed']}")
    visitor.page.reload()
    assert visitor.await_cards().settled()["id"] == attempt["id"]
