"""The table as those who play every day expect it."""

from itertools import count
from time import time

from playwright.sync_api import expect

from faceup_engine import DRAW, deal, is_stuck, legal_moves, play
from faceup_engine.notation import parse_line
from faceup_engine.rules import boards_along
from faceup_engine.variants import KLONDIKE, KLONDIKE_DRAW_1
from tests.browser.driver import PHONE, PHONE_SIDEWAYS, SMALLEST_PHONE, come_back_to
from tests.support.deals import best_line

COVERED_CARDS = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes("#board .card").filter((card) => boxes(".notice").some((notice) => meet(card, notice))).length;
}"""


def until_all_are_up(game, board, line):
    """The line as far as the move that turns up the columns' last card. A stock is left."""
    boards = boards_along(game, board, parse_line(" ".join(line)))
    length = next(index for index, each in enumerate(boards) if not any(each.face_down))
    redeal = [] if boards[length].stock else ["draw"]
    return [*line[: length - 1], *redeal, line[length - 1]]


def line_to_being_stuck(game, seed):
    """Of a player who takes each card that goes home, turns one up, or leaves the waste."""
    board, line = deal(game, seed), []
    while not is_stuck(game, board):
        assert len(line) < 300
        steps = ((move, *play(game, board, move)) for move in legal_moves(game, board))
        move, board = next(
            (move, after)
            for move, after, step in steps
            if move is DRAW
            or step.turned_up
            or after.cards_home > board.cards_home
            or after.waste != board.waste
        )
        line.append(str(move))
    return line


def test_being_stuck_stays_said_covers_no_card_and_can_be_closed(visit):
    visitor = visit(PHONE).open_at("klondike", "3", line_to_being_stuck(KLONDIKE, 3))
    page, banner = visitor.page, visitor.page.locator("#banner")
    for _ in range(3):
        visitor.move("draw")
        visitor.settled()
        expect(banner).to_contain_text("You are stuck")
    page.reload()
    expect(banner).to_contain_text("You are stuck")

    visitor.card(visitor.board()["tableau"][0][-1]).focus()
    for device in (SMALLEST_PHONE, PHONE_SIDEWAYS, PHONE):
        page.set_viewport_size(device["viewport"])
        page.keyboard.press("f")
        expect(page.locator("#toast")).to_contain_text("cannot go")
        visitor.next_frames()
        assert page.evaluate(COVERED_CARDS) == 0, device

    visitor.click("Close this message")
    visitor.move("draw")
    visitor.settled()
    expect(banner).to_be_hidden()

    # A finished game's banner has the ways on, so it can be had back.
    for name in ("Menu", "Resign", "Resign"):
        visitor.click(name)
    expect(banner).to_contain_text("You resigned")
    visitor.click("Close this message")
    expect(banner).to_be_hidden()
    visitor.press(visitor.top_of("1"))
    expect(banner).to_be_visible()


def test_a_plain_win_is_finished_with_its_draws_but_only_offered_where_moves_rank(visit, site):
    game = KLONDIKE_DRAW_1
    line = until_all_are_up(game, deal(game, 4), best_line(game.slug, "4"))
    visitor = visit().open_at(game.slug, "4", line[:-1])
    visitor.move(line[-1])
    expect(visitor.page.locator("#result-title")).to_be_visible()
    assert "draw" in visitor.settled()["line"][len(line) :]

    # Every card is shown, and then the game goes back to before its last move across.
    visitor.open(f"/daily/{game.slug}")
    line = site.call("winning_line_of", visitor.attempt_id)[:-1]
    kept = max(index for index, move in enumerate(line) if move[-1].isdigit())
    for version, moves in ((0, line), (len(line), ["undo"] * (len(line) - kept))):
        batch = {"version": version, "moves": moves}
        made = visitor.api("POST", f"/attempts/{visitor.attempt_id}/moves", batch)["moves"]
        expect(come_back_to(visitor.page).locator("#moves")).to_have_text(str(made))
    visitor.move(line[kept])
    expect(visitor.page.locator("#banner")).to_contain_text("By hand, you may need fewer moves.")
    assert visitor.settled()["line"] == line[: kept + 1]
    visitor.click("Finish")
    expect(visitor.page.locator("#result-title")).to_be_visible()


def test_a_second_tap_plays_nothing_and_redo_outlasts_a_reload(visit):
    visitor = visit(settings={"oneTap": True}).open("/play/saratoga/1")
    page, session = visitor.page, visitor.page.context.new_cdp_session(visitor.page)
    seconds = count(time(), 10)

    def tap(locator, *gaps):
        """In the middle of a card, where the one beneath it lies too. Each tap says its own time."""
        box, start = locator.bounding_box(), next(seconds)
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for gap in (0, *gaps):
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "button": "left", "clickCount": 1, "timestamp": start + gap}
                session.send("Input.dispatchMouseEvent", {**press, **spot})
        return visitor.settled()["line"]

    assert tap(visitor.card("6C"), 0.2, 0.5) == ["6C-3"]
    assert tap(visitor.top_of("stock"), 0.1) == ["6C-3", "draw", "draw"]
    assert tap(page.locator("#undo"), 0.1, 0.2) == []
    assert tap(visitor.card("6C"), 0.8) == ["6C-3", "AC-F"]

    visitor.click("Restart")
    page.reload()
    visitor.await_cards().click("Redo")
    page.reload()
    visitor.await_cards().click("Redo")
    assert visitor.settled()["line"] == ["6C-3", "AC-F"]
    expect(page.locator("#redo")).to_be_disabled()
