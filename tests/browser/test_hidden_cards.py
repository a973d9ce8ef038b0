"""The table when only the server knows the face-down cards."""

import pytest
from playwright.sync_api import expect

from faceup_engine import GAMES, Board, deal
from faceup_engine.rules import boards_along
from faceup_engine.variants import KLONDIKE
from faceup_engine.views import face_down_cards
from tests.browser.axe import serious_findings
from tests.browser.driver import PHONE
from tests.support.deals import best_line, first_seed
from tests.support.hidden import cards_named_in
from tests.support.tools import eventually

# Column 3 ends in 6H under AC, and column 1 is JD.
START = deal(KLONDIKE, "1")
STORED = "JSON.stringify([localStorage, sessionStorage, history.state])"
CACHED = """async () => {
  const texts = [];
  for (const name of await caches.keys())
    for (const reply of await (await caches.open(name)).matchAll())
      if (!reply.url.includes("/static/")) texts.push(await reply.text());
  return texts.join();
}"""


class HeldReplies:
    """Keeps the server's frames from the page while `is_holding`."""

    def __init__(self, visitor):
        self.is_holding, self.held = False, []
        visitor.page.route_web_socket("**/ws/**", self._route)

    def _route(self, page_side):
        self.page_side = page_side
        page_side.connect_to_server().on_message(
            lambda text: self.held.append(text) if self.is_holding else page_side.send(text)
        )

    def release(self):
        self.is_holding = False
        while self.held:
            self.page_side.send(self.held.pop(0))


@pytest.fixture
def slow_table(visit):
    """A table that hears nothing until `release`."""

    def sit_down(path="/play/klondike/1", **options):
        visitor = visit(**options)
        replies = HeldReplies(visitor)
        replies.is_holding = True
        visitor.open(path)
        eventually(lambda: visitor.board() and replies.held)
        replies.release()
        visitor.next_frames()
        replies.is_holding = True
        return visitor, replies

    return sit_down


def tap_stock(visitor, times):
    for _ in range(times):
        visitor.press(visitor.top_of("stock"))


def test_play_goes_on_while_faces_are_on_their_way_and_none_is_awaited_twice(slow_table):
    visitor, replies = slow_table()
    page, turning = visitor.page, visitor.page.locator("#board .turning")
    visitor.move("AC-F")
    assert (visitor.board()["foundations"]["C"], turning.count()) == (1, 1)
    visitor.drag("JD", "3")
    expect(page.locator("#toast")).to_have_text("The card there has yet to turn up")
    visitor.card("JD").focus()
    page.keyboard.press("m")
    expect(page.locator("#toast")).to_contain_text("a card is still turning up")
    tap_stock(visitor, 8)
    assert visitor.board()["waste"] == ["??"] * 24
    assert serious_findings(page) == []

    replies.release()
    assert visitor.settled()["line"] == ["AC-F", *["draw"] * 8]
    expect(page.locator("#announcer")).to_contain_text("Turned up 6 of hearts, column 3.")
    expect(page.locator("#announcer")).to_contain_text(", waste.")

    replies.is_holding = True
    tap_stock(visitor, 2)
    assert visitor.board()["waste"] == [*START.stock[:3]]
    visitor.click("Restart")
    assert "6 of hearts" not in page.locator("#board").inner_html()
    visitor.click("Redo")
    assert (visitor.board()["tableau"][2], turning.count()) == (["??", "6H"], 0)


def test_the_card_beneath_starts_to_turn_with_no_word_from_the_server(slow_table):
    visitor, replies = slow_table(reduced_motion="no-preference")
    visitor.page.evaluate(
        """() => addEventListener("transitionrun", ({ target, propertyName }) => {
          if (propertyName === "transform") target.dataset.turned = "";
        })"""
    )
    visitor.move("AC-F")
    expect(visitor.page.locator(".turning .back[data-turned]")).to_have_count(1)
    replies.release()
    expect(visitor.card("6H").locator(".face[data-turned]")).to_have_count(1)


def test_auto_play_adds_a_late_card_to_its_turn_once_the_hand_is_empty(slow_table):
    visitor, replies = slow_table("/play/klondike-draw-1/10", settings={"autoPlay": True})
    page = visitor.page
    tap_stock(visitor, 1)
    visitor.press(visitor.top_of("1"))
    replies.release()
    expect(visitor.card("AD")).to_be_visible()
    expect(page.locator("#moves")).to_have_text("1")
    page.keyboard.press("Escape")
    expect(page.locator("#announcer")).to_contain_text("Ace of diamonds to diamonds foundation")
    expect(page.locator("#announcer")).to_contain_text("Turned up Ace of diamonds, waste.")
    visitor.click("Undo")
    assert visitor.settled()["line"] == []


def test_a_card_that_is_brought_back_is_not_finished_for_the_player(visit):
    line = best_line("klondike")[:91]
    visitor = visit(settings={"autoFinish": True}).open_at("klondike", "1", line)
    visitor.move("KC-1")
    assert visitor.settled()["line"] == [*line, "KC-1"]


def test_a_gap_that_the_reserve_fills_is_announced(visit):
    visitor = visit().open_at("canfield", "2", ["draw", "draw", "draw", "3D-F"])
    visitor.move("4D-F")
    announcer = visitor.page.locator("#announcer")
    expect(announcer).to_contain_text("10 of spades fills column 2.")
    expect(announcer).to_contain_text("Turned up 6 of hearts, reserve.")


def test_another_device_can_undo_a_line_that_it_never_saw_played(visit):
    seed, line = first_seed("canfield"), best_line("canfield")[:40]
    visitor = visit(PHONE).open_at("canfield", seed, line)
    visitor.settled()
    for _ in line:
        visitor.page.keyboard.press("u")
    assert visitor.settled()["moves"] == 0
    visitor.play(line)
    assert visitor.settled()["line"] == line


def test_two_tabs_share_what_either_was_shown(visit):
    first = visit().open("/play/klondike/1")
    second = first.another_tab().open("/play/klondike/1")
    first.play(best_line("klondike")[:6])
    expect(second.page.locator("#moves")).to_have_text("6")
    second.play(best_line("klondike")[6:12])
    expect(first.page.locator("#moves")).to_have_text("12")
    for tab in (first, second):
        expect(tab.page.locator("#board .turning")).to_have_count(0)
        tab.settled()


@pytest.mark.slow
def test_offline_play_goes_on_until_a_new_card_is_needed(visit, relay):
    visitor = visit(url=relay.url, service_workers="allow").open("/play/klondike/1")
    page, state = visitor.page, visitor.page.locator("#connection-state")
    tap_stock(visitor, 1)
    visitor.settled()
    page.evaluate("navigator.serviceWorker.ready")
    eventually(
        lambda: page.evaluate("caches.match(location.href, {ignoreVary: true}).then(Boolean)")
    )
    relay.cut()
    visitor.click("Undo")
    page.reload()
    tap_stock(visitor.await_cards(), 1)
    assert visitor.board()["waste"] == [*START.stock[:3]]
    expect(state).to_contain_text("Play on")
    visitor.move("AC-F")
    expect(state).to_contain_text("New cards need the server")
    relay.mend()
    assert visitor.settled()["line"] == ["draw", "AC-F"]
    expect(state).to_be_hidden()


@pytest.mark.parametrize("game", ["klondike", "canfield"])
def test_the_browser_never_gets_or_keeps_a_card_that_it_has_not_been_shown(visit, site, game):
    visitor, heard, replies = visit(PHONE), [], []
    page = visitor.page
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(text)))
    page.on("response", lambda reply: "/api/" in reply.url and replies.append(reply))
    visitor.open(f"/daily/{game}")
    line = site.call("winning_line_of", visitor.attempt_id)[:14]
    visitor.play(line)
    visitor.settled()
    heard += [reply.text() for reply in replies]
    kept = [page.evaluate(STORED), page.evaluate(CACHED), page.content()]

    start = Board.from_json(site.call("dealt_board_of", visitor.attempt_id))
    boards = boards_along(GAMES[game], start, line)
    never_shown = set.intersection(*(set(face_down_cards(board)) for board in boards))
    turned_up = set(face_down_cards(start)) - never_shown
    assert min(len(never_shown), len(turned_up)) > 3
    for texts in (heard, kept):
        assert cards_named_in("".join(texts)) & (never_shown | turned_up) == turned_up
