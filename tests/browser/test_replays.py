import csv
import json
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from faceup_engine.dealing import deal
from games import calendar
from tests.browser.axe import serious_findings
from tests.browser.driver import DEVICES, PHONE
from tests.support.deals import BAKERS, best_line, lost_line

pytestmark = pytest.mark.slow

FITS = """() => {
  const [screen, controls] = [".screen", ".controls"].map((part) => document.querySelector(part).getBoundingClientRect());
  return screen.top >= 0 && screen.bottom <= controls.top + 1 && controls.bottom <= innerHeight + 1
    && document.documentElement.scrollWidth <= innerWidth;
}"""


def resigned(visitor, game, actions):
    visitor.page.goto("/")
    visitor.api("POST", "/guests")
    path = f"/attempts/{visitor.api('POST', '/attempts', {'game': game, 'seed': '1'})['id']}"
    visitor.api("POST", f"{path}/moves", {"version": 0, "moves": actions})
    return visitor.api("POST", f"{path}/resign")["replay"]


def test_a_review_shows_the_mistake_and_a_stranger_can_try_again_from_it(visit):
    (line, _), player, stranger = lost_line("bakers-dozen"), visit(), visit(color_scheme="dark")
    replay = resigned(player, "bakers-dozen", [line[0], "undo", *line])
    safe = player.await_solver("GET", f"/replays/{replay}/review")["winnable_until"]
    player.page.goto("/profile")
    player.click("Review", "link")
    expect(player.page.locator("#review-summary")).to_have_text(f"Move {safe + 1} lost the game.")

    page = stranger.page
    page.goto(player.page.url)
    stranger.click("Show the way to win")
    expect(page.locator(".card.blunder")).to_have_attribute("data-card", line[safe][:2])
    expect(page.locator(".arrows .hinted")).to_have_count(1)
    assert serious_findings(page) == []
    assert stranger.download("text").split() == deal(BAKERS, "1").to_text().split()
    stranger.click("Show the mistake")
    stranger.click("Try again from before")
    assert stranger.await_cards().settled()["line"] == line[:safe]


def test_a_review_opens_on_the_mistake_and_its_reason_whole_on_a_phone(visit):
    (line, safe), visitor = lost_line("good-measure"), visit(PHONE)
    page, replay = visitor.page, resigned(visitor, "good-measure", line)
    reason = visitor.await_solver("GET", f"/replays/{replay}/review")["reason"]
    page.goto(f"/replay/{replay}")
    expect(page.locator(".screen figcaption")).to_contain_text(f"Move {safe + 1}:")
    expect(page.locator("#review-reason")).to_contain_text("can never")
    for part in (".screen", "#review-finding"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    lit = page.locator(".card.stuck, .card.needed")
    assert {card.get_attribute("data-card") for card in lit.all()} == set(reason["cards"])
    assert serious_findings(page) == []
    visitor.click("Step back")
    expect(lit).to_have_count(0)


def test_the_review_of_a_win_shows_where_the_time_went(visit, site):
    visitor = visit(PHONE)
    page = visitor.page
    page.goto("/")
    site.call("past_wins", visitor.api("POST", "/guests")["id"], "bakers-dozen", 2)
    replay = visitor.attempts()[-1]["replay"]
    review = visitor.await_solver("GET", f"/replays/{replay}/review")
    page.goto(f"/replay/{replay}")
    expect(page.locator("#review-times button")).to_have_count(len(review["stretches"]))
    expect(page.locator("#review-slowest")).to_contain_text("Show the slowest move: move 1 took")
    page.locator("#review-times button").nth(1).click()
    before = review["stretches"][0]["last"]
    expect(page.locator(".screen figcaption")).to_contain_text(f"Move {before}:")


def test_a_replay_steps_scrubs_plays_and_pauses_and_fits_every_screen(visit):
    visitor = visit(PHONE)
    page, caption = visitor.page, visitor.page.locator(".screen figcaption")
    page.goto(f"/replay/{resigned(visitor, 'saratoga', ['6C-3', 'undo', *['draw'] * 9])}")
    expect(caption).to_contain_text("The deal")
    for name, device in DEVICES.items():
        page.set_viewport_size(device["viewport"])
        assert page.evaluate(FITS), name
    visitor.click("Step forward")
    expect(page.locator("#scrubber")).to_have_attribute(
        "aria-valuetext", "Move 1: 6 of clubs onto 7 of hearts"
    )
    expect(page.locator('[data-pile="3"] [data-card="6C"]')).to_have_count(1)
    page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("Undo, back to 0 moves")
    visitor.click("Step back")
    expect(caption).to_contain_text("Move 1:")
    page.locator("#scrubber").fill("8")
    expect(caption).to_contain_text("Move 6: a draw")
    visitor.click("Play")
    expect(caption).to_contain_text("Move 9: a redeal")

    page.clock.install(time=0)
    page.clock.pause_at(3600)
    visitor.click("Play")
    expect(caption).to_contain_text("The deal")
    visitor.click("Pause")
    page.clock.run_for(10_000)
    expect(caption).to_contain_text("The deal")


def test_a_final_day_opens_its_par_line_replays_and_downloads(visit, site):
    visitor, day = visit(PHONE), calendar.today() - timedelta(2)
    page, leaderboard = visitor.page, f"/leaderboards/bakers-dozen?period={day}"
    page.goto("/")
    me = visitor.api("POST", "/guests")
    site.call("past_wins", me["id"], "bakers-dozen", 2)
    seed = visitor.api("GET", f"/dailies/bakers-dozen/{day}")["seed"]
    par = len(best_line("bakers-dozen", seed))
    site.call("set_par", "bakers-dozen", seed, par)

    page.goto(leaderboard)
    findings = serious_findings(page)
    rows = csv.DictReader(visitor.download("this leaderboard (CSV)").splitlines())
    assert any(me["name"] in row.values() for row in rows)
    daily, *wins = visitor.download("the day's wins, move by move (JSON Lines)").splitlines()
    assert json.loads(daily)["seed"] == seed
    assert any(me["name"] in win for win in wins)
    page.locator("tr.mine").get_by_title("Watch the replay").click()
    expect(page.locator(".screen figcaption")).to_contain_text(me["name"])

    page.goto(leaderboard)
    visitor.click(f"Watch the par line ({par} moves)", "link")
    expect(page.locator(".screen .racer-name")).to_have_text("The solver")
    page.locator("#scrubber").press("End")
    expect(page.locator('[data-pile="S"] [data-card]')).to_have_count(13)
    assert findings + serious_findings(page) == []
    assert page.request.get("/daily/bakers-dozen/today/par").status == 403
