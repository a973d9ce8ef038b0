import random

import pytest
from playwright.sync_api import expect

from faceup_engine.dealing import deal
from faceup_engine.rules import legal_moves, play
from faceup_engine.stuck import is_stuck
from tests.browser.driver import DESKTOP, PHONE
from tests.support.deals import BAKERS, best_line

both_hands = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])


def marked(visitor, name):
    return set(
        visitor.page.locator(f".card.{name}").evaluate_all("all => all.map(c => c.dataset.card)")
    )


@both_hands
def test_holding_a_card_lights_its_targets_and_a_refusal_says_why(visit, device):
    visitor = visit(device).open("/play/bakers-dozen/1")
    visitor.press(visitor.card("TS"))
    assert (marked(visitor, "selected"), marked(visitor, "target")) == ({"TS"}, {"JH", "JD", "JS"})
    visitor.press(visitor.card("6C"))
    expect(visitor.page.locator("#toast")).to_contain_text("a card goes on one rank higher")
    assert visitor.settled()["version"] == 0


@both_hands
def test_a_drop_forty_percent_off_still_lands(visit, device):
    visitor = visit(device).open("/play/saratoga/1")
    for off in [(0.4, 0), (-0.4, 0.4), (0, -0.4)]:
        visitor.drag("6C", "3", off)
        visitor.drag("AC", "C", off)
        visitor.drag("7H", "4", off)
        assert visitor.settled()["line"] == ["6C-3", "AC-F", "7H-4"], off
        assert visitor.board()["tableau"][3][-2:] == ["7H", "6C"]
        visitor.click("Restart")


@both_hands
def test_a_bad_drop_flies_back(visit, device):
    visitor = visit(device).open("/play/saratoga/1")
    home = visitor.card("6C").bounding_box()
    visitor.drag("6C", "1")
    expect(visitor.page.locator("#toast")).to_contain_text("cannot go on")
    assert visitor.card("6C").bounding_box() == home


@both_hands
def test_a_move_can_be_made_while_a_card_is_in_flight(visit, device):
    visitor = visit(device, reduced_motion="no-preference").open("/play/saratoga/1")
    session = visitor.page.context.new_cdp_session(visitor.page)
    # Frozen, 6C stays right over the Ace that it has just left.
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    visitor.move("6C-3")
    assert visitor.card("6C").evaluate("card => card.getAnimations().length")
    x, y = visitor.point_on(visitor.card("AC"))
    visitor.tap(x, y + visitor.card("AC").bounding_box()["height"] / 2)
    visitor.press(visitor.top_of("C"))
    assert visitor.settled()["line"] == ["6C-3", "AC-F"]


def test_reduced_motion_means_no_flight(visit):
    visitor = visit().open("/play/saratoga/1")
    visitor.page.context.new_cdp_session(visitor.page).send(
        "Animation.setPlaybackRate", {"playbackRate": 0}
    )
    visitor.move("6C-3")
    assert visitor.page.evaluate("document.getAnimations().length") == 0


@both_hands
def test_a_double_tap_finds_the_best_place_and_undo_and_redo_walk_the_line(visit, device):
    visitor = visit(device).open("/play/saratoga/1")
    visitor.page.evaluate("performance.now = () => 1")
    for card in ("6C", "6C", "AC", "AC"):
        visitor.press(visitor.card(card))
    for label, line in (
        ("Undo", ["6C-3"]),
        ("Restart", []),
        ("Redo", ["6C-3"]),
        ("Redo", ["6C-3", "AC-F"]),
    ):
        visitor.click(label)
        assert visitor.settled()["line"] == line


def test_the_open_stock_marks_this_pass_and_draws_up_to_a_card(visit):
    visitor = visit(PHONE).open("/play/saratoga/1")
    stock = visitor.board()["stock"]
    assert (
        visitor.page.locator("button.chip").evaluate_all("all => all.map(c => c.dataset.chip)")
        == stock[2::3]
    )
    visitor.press(visitor.page.locator(f'[data-chip="{stock[8]}"]'))
    assert visitor.settled()["board"]["waste"] == stock[:9]
    assert marked(visitor, "fanned") >= set(stock[6:8])


def test_a_stock_of_one_pass_is_all_within_reach_and_is_used_up(visit):
    visitor = visit(PHONE).open("/play/whitehead/1")
    page, stock, heard = visitor.page, visitor.board()["stock"], visitor.page.locator("#announcer")
    expect(page.locator("button.chip")).to_have_count(len(stock))
    visitor.press(page.locator(f'[data-chip="{stock[-2]}"]'))
    expect(heard).to_contain_text("1 left in the stock.")
    visitor.move("draw")
    expect(heard).to_contain_text("The stock is used up.")
    expect(visitor.top_of("stock")).to_have_accessible_name("stock, used up: there is no redeal")
    expect(page.locator("button.chip")).to_have_count(0)
    visitor.move("draw")
    expect(page.locator("#toast")).to_contain_text("Whitehead has one pass through the stock")
    assert visitor.settled()["board"]["waste"] == stock
    visitor.click("Undo")
    expect(visitor.top_of("stock")).to_have_accessible_name("Draw from the stock, 1 left")


def test_settings_take_effect_and_are_remembered(visit):
    visitor = visit().open("/play/bakers-dozen/1")
    visitor.click("Menu")
    visitor.click("Settings")
    for label in ("Four-colour suits", "Light up every card", "Show where a card can go"):
        visitor.page.get_by_label(label).check()
    visitor.page.get_by_label("Theme").select_option("dark")
    visitor.page.reload()
    legal = visitor.await_cards().settled()["legal_moves"]
    assert marked(visitor, "movable") == {move[:2] for move in legal}
    visitor.page.mouse.move(*visitor.point_on(visitor.card("4C")))
    assert marked(visitor, "host") == {"5C", "5D", "5H", "5S"}
    expect(visitor.page.locator("html")).to_have_attribute("data-theme", "dark")
    colours = {
        visitor.card(f"A{suit}").locator("svg").evaluate("e => getComputedStyle(e).color")
        for suit in "CDHS"
    }
    assert len(colours) == 4


def test_a_card_has_left_its_place_before_the_server_or_a_frame_could_answer(visit):
    visitor = visit(reduced_motion="no-preference").open("/play/saratoga/1")
    visitor.card("6C").focus()
    before, after = visitor.card("6C").evaluate("""(card) => {
      const before = getComputedStyle(card).transform;
      card.dispatchEvent(new KeyboardEvent("keydown", { key: "m", bubbles: true }));
      return [before, getComputedStyle(card).transform];
    }""")
    assert after != before


@pytest.mark.slow
def test_auto_finish_waits_until_foundation_moves_alone_win(visit):
    line = best_line("bakers-dozen")
    last_across = max(index for index, move in enumerate(line) if not move.endswith("F"))
    visitor = visit(PHONE).open("/play/bakers-dozen/1")
    expect(visitor.page.locator("#banner")).to_be_hidden()
    for count, move in enumerate(line[: last_across + 1], 1):
        visitor.move(move)
        attempt = visitor.settled()
        if attempt["status"] == "won":
            break
        assert attempt["moves"] == count
    assert attempt["status"] == "won"
    assert all(move.endswith("-F") for move in attempt["line"][count:])


def test_auto_play_leaves_a_card_that_was_brought_back(visit):
    visitor = visit(settings={"autoPlay": True}).open("/play/saratoga/1")
    visitor.move("6C-3")
    assert visitor.settled()["line"] == ["6C-3", "AC-F", "2C-F"]
    visitor.click("Undo")
    assert visitor.settled()["line"] == []

    # AC comes back onto a red two, where auto-play would otherwise take it at once.
    line = ["6C-3", "AC-F", *["draw"] * 7, "2H-1"]
    visitor = visit(settings={"autoPlay": True}).open_at("saratoga", "1", line)
    visitor.move("AC-1")
    visitor.settled()
    visitor.page.reload()
    visitor.await_cards().move("draw")
    assert visitor.settled()["board"]["tableau"][0] == ["3S", "2H", "AC"]


def test_being_stuck_is_said_and_undo_and_the_review_are_offered(visit):
    board, line, dice = deal(BAKERS, "1"), [], random.Random(1)
    while not is_stuck(BAKERS, board):
        moves = legal_moves(BAKERS, board)
        line.append(dice.choice(moves))
        board, _ = play(BAKERS, board, line[-1])
        assert len(line) < 500
    visitor = visit().open_at("bakers-dozen", "1", [str(move) for move in line[:-1]])
    visitor.move(str(line[-1]))
    expect(visitor.page.locator("#banner")).to_contain_text("You are stuck")
    visitor.page.locator("#banner").get_by_role("button", name="Undo").click()
    expect(visitor.page.locator("#banner")).to_be_hidden()
    visitor.move(str(line[-1]))
    visitor.click("Resign and review")
    visitor.page.wait_for_url("**/replay/*")
    (attempt,) = visitor.attempts()
    assert (attempt["status"], attempt["moves"]) == ("resigned", len(line))
    assert visitor.page.url.endswith(attempt["replay"])
