import re

from playwright.sync_api import expect

from faceup_engine import GAMES, Board, legal_moves, play_line
from tests.browser.axe import assert_usable
from tests.browser.driver import DESKTOP, PHONE

OUTSIDE_THE_BOARD = """() => {
  const board = document.querySelector("#board").getBoundingClientRect();
  return [...document.querySelectorAll("#board .card")].map((card) => card.getBoundingClientRect())
    .filter((card) => card.bottom > board.bottom + 1 || card.right > board.right + 1).length;
}"""


def open_puzzle(visitor, row):
    visitor.page.goto(f"/puzzles/{row['id']}")
    return visitor.await_cards()


def board_after(row, line):
    return play_line(GAMES[row["game"]], Board.from_json(row["board"]), line).to_json()


def test_a_puzzle_is_solved_by_touch_and_one_tap_brings_the_next(site, visit):
    row = site.call("known_puzzles", "saratoga")[0]
    visitor, line = open_puzzle(visit(PHONE), row), row["solution"].split()
    page, left = visitor.page, visitor.page.locator("#moves-left")
    expect(page.locator("#goal-title")).to_contain_text(f"home in {len(line)} moves.")
    expect(page.locator(".goal:visible").first).to_be_visible()
    assert page.evaluate(OUTSIDE_THE_BOARD) == 0
    assert_usable(page)
    visitor.play(line[:2])
    visitor.click("Undo")
    page.reload()
    expect(left).to_have_text(str(len(line) - 1))
    expect(page.locator("#undo")).to_be_disabled()
    visitor.play(line[1:])
    expect(page.locator("#goal-title")).to_have_text(re.compile(r"Solved! Rating \+\d+\."))
    rating = visitor.api("GET", "/me")["puzzles"]["rating"]
    expect(page.locator("#rating")).to_have_text(str(rating))
    assert_usable(page)
    visitor.click("Next")
    expect(page).to_have_url(re.compile(rf"/puzzles/(?!{row['id']})\w+$"))
    visitor.await_cards()


def test_a_miss_made_offline_is_sent_later_and_the_solution_is_played_out(site, visit):
    row = site.call("known_puzzles", "bakers-dozen")[0]
    visitor, line = open_puzzle(visit(DESKTOP, color_scheme="dark"), row), row["solution"].split()
    page, game, wrong = visitor.page, GAMES[row["game"]], []
    while len(wrong) < len(line):
        wrong.append(str(legal_moves(game, Board.from_json(board_after(row, wrong)))[-1]))
    page.clock.install()
    page.context.set_offline(True)
    visitor.play(wrong)
    expect(page.locator("#solution")).to_be_disabled()
    page.context.set_offline(False)
    expect(page.locator("#goal-title")).to_contain_text("Missed. Rating")
    expect(page.locator("#next")).to_be_focused()
    page.clock.run_for(20_000)
    assert visitor.board() == board_after(row, line)
    assert_usable(page)
    page.keyboard.press("u")
    assert visitor.board() == board_after(row, line[:-1])

    visitor.click("Retry")
    for move in line:
        card, target = move.split("-")
        visitor.card(card).press("f" if target == "F" else "Enter")
        if target != "F":
            visitor.top_of(target).press("Enter")
    expect(page.locator("#goal-title")).to_have_text("Solved!")
    assert visitor.api("GET", "/me")["puzzles"]["solved"] == 0


def test_a_run_from_the_home_page_ends_when_the_solution_is_asked_for(site, visit):
    site.call("known_puzzles")
    visitor = visit(PHONE)
    page = visitor.page
    page.goto("/")
    page.get_by_role("link", name="Puzzle of the day").click()
    expect(page.locator("#deal-name")).to_have_text("Puzzle of the day")
    visitor.await_cards().click("Menu")
    visitor.click("Puzzle run", "link")
    expect(page.locator("#deal-name")).to_have_text("Puzzle 1 of your run")
    visitor.await_cards().play(site.call("solution_of", page.url.rpartition("/")[2]))
    visitor.click("Next")
    expect(page.locator("#deal-name")).to_have_text("Puzzle 2 of your run")
    visitor.await_cards().click("Solution")
    visitor.click("Show it")
    expect(page.locator("#goal-title")).to_have_text("Run over at 1. Best: 1.")
    visitor.click("Menu")
    assert_usable(page)
