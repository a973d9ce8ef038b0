import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.driver import PHONE, SOLVER_WAIT_MS
from tests.support.deals import best_line, lost_line

pytestmark = pytest.mark.slow

PENDING = {"status": "pending", "retry_after": 0.1}
UNKNOWN = {"verdict": "unknown", "move": None, "undo_to": None, "version": 0}
LOWEST_CARD = """() => Math.max(...[...document.querySelectorAll("#board .card")].map((card) => card.getBoundingClientRect().bottom))"""


def test_hints_alone_finish_a_game_and_the_win_says_so(visit):
    visitor = visit().open_at("bakers-dozen", "1", best_line("bakers-dozen")[:35])
    page = visitor.page
    visitor.await_solver("POST", f"/attempts/{visitor.attempt_id}/hint")
    visitor.click("Hint")
    expect(page.locator("#banner")).to_contain_text("Hint: ")
    expect(page.locator(".card.hinted")).to_have_count(1)
    expect(page.locator(".arrows .hinted")).to_have_count(1)
    assert serious_findings(page) == []
    visitor.click("Play it")
    expect(page.locator(".hinted")).to_have_count(0)
    for _ in range(200):
        if visitor.settled()["status"] == "won":
            break
        page.keyboard.press("h")
        expect(page.locator("#banner")).to_contain_text("Hint: ")
        page.keyboard.press("h")
    expect(page.locator("#result-par")).to_contain_text("with help")


def test_one_tap_leads_from_a_lost_game_back_to_a_win(visit):
    line, _ = lost_line("bakers-dozen")
    visitor = visit(PHONE).open_at("bakers-dozen", "1", line)
    page, banner = visitor.page, visitor.page.locator("#banner")
    safe = visitor.await_solver("POST", f"/attempts/{visitor.attempt_id}/hint")["undo_to"]
    visitor.click("Hint")
    expect(banner).to_contain_text("This can't be won any more.")
    expect(banner.get_by_role("button", name="Resign and review")).to_be_visible()
    visitor.next_frames()
    assert page.evaluate(LOWEST_CARD) <= banner.bounding_box()["y"] + 1
    visitor.click(f"Go back {len(line) - safe} moves")
    assert visitor.settled()["line"] == line[:safe]
    visitor.click("Hint")
    expect(banner).to_contain_text("Hint: ")


def test_an_undecided_position_gets_an_honest_answer_after_the_wait(visit):
    visitor = visit().open("/play/saratoga/1")
    page = visitor.page
    page.route("**/hint", lambda route: route.fulfill(status=202, json=PENDING))
    visitor.click("Hint")
    expect(page.locator("#banner")).to_have_text("Thinking…")
    page.route("**/hint", lambda route: route.fulfill(json=UNKNOWN))
    expect(page.locator("#banner")).to_contain_text("cannot tell")


def test_offline_a_hint_says_what_it_is_waiting_for(visit):
    visitor = visit()
    page = visitor.page
    page.route_web_socket("**/ws/**", lambda socket: socket.close())
    page.route("**/moves", lambda route: route.abort())
    page.clock.install()
    visitor.open("/play/saratoga/1").move("draw")
    visitor.click("Hint")
    page.clock.fast_forward(10_000)
    expect(page.locator("#announcer")).to_contain_text("A hint needs the server")
    expect(page.locator("#banner")).to_be_hidden()


def test_a_live_deal_gets_no_hint_and_no_export_even_when_pasted(visit):
    visitor = visit().open("/daily/bakers-dozen")
    page, heard = visitor.page, visitor.page.locator("#announcer")
    expect(page.locator("#hint")).to_be_hidden()
    page.keyboard.press("h")
    expect(heard).to_contain_text("no hints")
    layout = "\n".join(" ".join(column) for column in visitor.board()["tableau"])
    visitor.submit("/layout/bakers-dozen", "Play this deal", layout=layout)
    visitor.await_cards().click("Hint")
    expect(heard).to_contain_text("Hints open once that is over")
    visitor.click("Menu")
    visitor.click("text", "link")
    expect(heard).to_contain_text("exported once that is over")
    assert not visitor.on_server()["assisted"]


def test_par_and_difficulty_arrive_without_a_move_or_a_reload(visit):
    visitor = visit().open("/play/bakers-dozen/6")
    expect(visitor.page.locator("#par-meter")).to_be_visible(timeout=SOLVER_WAIT_MS)
    expect(visitor.page.locator("#par")).to_have_text(str(visitor.on_server()["par"]))
    expect(visitor.page.locator("#deal-name")).to_contain_text("Deal 6 · ")
