import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_usable
from tests.browser.driver import PHONE, come_back_to
from tests.races.helpers import column, skip_countdown
from tests.support.callers import Caller
from tests.support.tools import eventually


@pytest.mark.slow
def test_alone_in_the_queue_the_house_bot_is_offered_even_without_sockets(visit):
    visitor = visit(PHONE)
    visitor.page.route_web_socket("**/ws/**", lambda socket: socket.close())
    visitor.page.clock.install()
    visitor.page.goto("/race")
    visitor.page.get_by_label("Game", exact=True).select_option("Saratoga")
    visitor.click("Find an opponent")
    expect(visitor.page.locator("#lobby-title")).to_have_text("Finding an opponent")
    expect(visitor.page.locator("#offers")).to_be_hidden()
    visitor.page.clock.fast_forward(10_000)
    visitor.click("Hard bot")
    visitor.await_cards().move("draw")
    assert visitor.settled()["line"] == ["draw"]
    bot = visitor.page.locator("#rivals li").nth(1)
    expect(bot.locator(".tag")).to_have_text("bot")
    expect(bot).to_contain_text(re.compile(r"[1-9]\d* moves?"))
    visitor.click("Menu")
    visitor.click("Resign")
    visitor.click("Resign")
    expect(visitor.page.locator("#result-title")).to_have_text("You came 2nd")
    expect(visitor.page.locator("#places li")).to_contain_text(["Rival resigned", "Resigned"])
    expect(visitor.page.locator("#result")).not_to_contain_text("cards home decide")


def test_a_search_that_has_stopped_can_be_taken_up_again(visit):
    visitor = visit(PHONE)
    visitor.page.goto("/race")
    visitor.click("Find an opponent")
    expect(visitor.page.locator("#searching")).to_be_visible()
    stopped = visitor.page.url
    visitor.api("POST", f"/races/{stopped.split('/')[-1]}/leave")
    visitor.click("Search again")
    expect(visitor.page.locator("#searching")).to_be_visible()
    assert visitor.page.url != stopped
    visitor.click("Leave")
    visitor.page.wait_for_url("**/race?game=saratoga")


def test_those_who_wait_in_other_games_are_shown_and_can_be_joined(visit, site):
    visitor, rival = visit(PHONE), Caller(site.url, bot=False)
    page = visitor.page
    page.goto("/rules/whitehead")
    visitor.click("Race", "link")
    expect(page.get_by_label("Game", exact=True)).to_have_value("whitehead")
    page.get_by_label("Game", exact=True).select_option("Good Measure")
    expect(page.get_by_role("link", name="Leaderboards")).to_have_attribute(
        "href", re.compile("/leaderboards/good-measure$")
    )
    waiting = rival.quick()
    expect(come_back_to(page).locator("#queues button:visible")).to_have_text(["1 in Saratoga"])
    assert_usable(page)
    visitor.click("Find an opponent")
    expect(page.locator("#searching")).to_be_visible()
    rival.race(waiting)
    come_back_to(page)
    visitor.click("1 in Saratoga")
    page.wait_for_url(f"**/race/{waiting['id']}")
    expect(page.locator("#seats li")).to_have_count(2)
    rival.race(waiting, "leave")
    visitor.api("POST", f"/races/{waiting['id']}/leave")


def test_a_quick_match_that_was_left_open_is_named_and_the_last_one_in_is_first(visit, site):
    visitor, rival = visit(PHONE), Caller(site.url, bot=False)
    visitor.page.goto("/race?game=saratoga")
    visitor.double_click("Find an opponent")
    expect(visitor.page.locator("#searching")).to_be_visible()
    race = skip_countdown(site, rival, rival.quick())
    visitor.await_cards()
    rival.race(race, "leave")
    expect(visitor.page.locator("#banner")).to_contain_text("Your rival has resigned. You are 1st")
    expect(visitor.page.locator("#confirm-resign")).to_contain_text("You will still be 1st.")

    visitor.page.go_back()
    expect(visitor.page.locator(".flash").first).to_contain_text("Your Saratoga race is still on.")
    visitor.page.get_by_label("Game", exact=True).select_option("Baker's Dozen")
    visitor.click("Find an opponent")
    expect(visitor.page.locator("#engaged")).to_contain_text(
        "still in a race of Saratoga,", use_inner_text=True
    )
    visitor.click("Leave it and go on")
    expect(visitor.page.locator("#searching")).to_be_visible()
    expect(visitor.page.locator("h1")).to_contain_text("Baker's Dozen")
    over = rival.race(race)
    assert (over["status"], [racer["place"] for racer in over["racers"]]) == ("finished", [1, 2])
    visitor.click("Leave")


@pytest.mark.parametrize("has_sockets", [True, False])
@pytest.mark.slow
def test_leaving_the_page_leaves_the_queue(visit, site, has_sockets):
    visitor, newcomer = visit(PHONE), Caller(site.url, bot=False)
    if not has_sockets:
        visitor.page.route_web_socket("**/ws/**", lambda socket: socket.close())
    visitor.page.goto("/race?game=saratoga")
    visitor.click("Find an opponent")
    expect(visitor.page.locator("#searching")).to_be_visible()
    queued = {"id": visitor.page.url.split("/")[-1]}
    visitor.click("FaceUp home", "link")
    # Sooner than their presence would lapse by itself.
    eventually(lambda: not any(column(newcomer.race(queued), "connected")), 8)
    waiting = newcomer.quick()
    assert (waiting["status"], len(waiting["racers"])) == ("waiting", 1)
    newcomer.race(waiting, "leave")
