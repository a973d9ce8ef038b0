"""FreeCell at the table: cells, runs that need room, and Microsoft's numbers."""

import pytest
from playwright.sync_api import expect

from faceup_engine.cards import DECK
from faceup_engine.variants import FREECELL
from tests.browser.axe import serious_findings
from tests.browser.driver import DESKTOP, PHONE, SOLVER_WAIT_MS
from tests.support.tools import eventually

EMPTYING_THE_LAST_COLUMN = ["AC-F", "2C-F", "3C-F", "AH-F", "2H-F", "3H-F"]


def layout_with_a_run_of_six():
    ends = ["9S 8H 7S 6H 5S 4H", "TH", "KC", "KD", "KH", "KS", "QS", "3H 2H AH 3C 2C AC"]
    rest = [card for card in DECK if card not in " ".join(ends)]
    return "\n".join(
        " ".join([*(rest.pop() for _ in range(size - len(end.split()))), end])
        for size, end in zip(FREECELL.column_sizes, ends, strict=True)
    )


def double_tap(visitor, card):
    for _ in range(2):
        visitor.press(visitor.card(card))


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_a_run_moves_at_once_or_is_told_how_much_room_there_is(visit, device):
    visitor = visit(device)
    visitor.submit("/layout/freecell", "Play this deal", layout=layout_with_a_run_of_six())
    page, run = visitor.await_cards().page, visitor.card("9S")
    page.evaluate("performance.now = () => 1")

    def by_keys(*keys):
        run.focus()
        for key in keys:
            page.keyboard.press(key)

    def is_refused(room, *ways):
        for way in ways:
            page.locator("#toast").evaluate("toast => toast.replaceChildren()")
            way()
            expect(page.locator("#toast")).to_contain_text(f"6 cards, and there is room for {room}")
            expect(page.locator(".card.selected")).to_have_count(0)

    is_refused(
        5,
        lambda: visitor.drag("9S", "2"),
        lambda: visitor.move("9S-2"),
        lambda: double_tap(visitor, "9S"),
        lambda: by_keys("Enter", "ArrowRight", "Enter"),
        lambda: by_keys("m"),
    )
    visitor.play([*EMPTYING_THE_LAST_COLUMN, "KC-C1"])
    is_refused(4, lambda: visitor.drag("9S", "8"), lambda: visitor.move("9S-8"))
    visitor.drag("9S", "2")
    attempt = visitor.settled()
    assert attempt["line"] == [*EMPTYING_THE_LAST_COLUMN, "KC-C1", "9S-2"]
    assert attempt["board"]["tableau"][1][-7:] == ["TH", "9S", "8H", "7S", "6H", "5S", "4H"]


def test_a_typed_number_deals_microsofts_cards_and_every_gesture_finds_a_free_cell(visit):
    visitor = visit(PHONE).open("/play/freecell/2147483647")
    page, heard = visitor.page, visitor.page.locator("#announcer")
    visitor.click("Menu")
    number = page.get_by_label("Deal number")
    expect(number).to_have_accessible_description(
        "1 to 2,147,483,647 are Microsoft's deal numbers. A very few, such as 11982, cannot be won."
    )
    number.fill("1")
    number.press("Enter")
    page.wait_for_url("**/play/freecell/1")
    assert visitor.await_cards().board()["tableau"][0] == ["JD", "KD", "2S", "4C", "3S", "6D", "6S"]
    expect(page.locator("#deal-name")).to_contain_text("Deal 1")
    page.evaluate("performance.now = () => 1")
    above = [visitor.top_of(pile).bounding_box() for pile in ("C1", "C2", "C3", "C4", *"CDHS")]
    assert [box["x"] for box in above] == sorted(box["x"] for box in above)
    assert max(box["y"] + box["height"] for box in above) < visitor.card("JD").bounding_box()["y"]

    double_tap(visitor, "3D")
    visitor.drag("2C", "C1")
    double_tap(visitor, "AC")
    double_tap(visitor, "2C")
    visitor.move("TC-C1")
    visitor.card("6S").focus()
    page.keyboard.press("Enter")
    expect(heard).to_have_text("Holding 6 of spades. It can go to column 8, or a free cell.")
    page.keyboard.press("c")
    expect(heard).to_have_text("6 of spades to cell 3.")
    double_tap(visitor, "7D")
    visitor.drag("9C", "C2")
    visitor.drag("2H", "C4")
    expect(heard).to_have_text("2 of hearts cannot go in cell 4: 9 of clubs is there")
    page.reload()
    cell = page.get_by_role("group", name="cell 3, 1 card")
    cell.get_by_role("button", name="6 of spades, cell 3").focus()
    page.keyboard.press("m")
    line = "3D-C1 2C-C2 AC-F 2C-F TC-C2 6S-C3 7D-7 9C-C4 6S-7"
    assert visitor.settled()["line"] == line.split()


@pytest.mark.slow
def test_a_hint_points_to_a_cell_and_a_lost_deal_says_so(visit):
    visitor = visit(PHONE).open("/play/freecell/11982")
    page, banner = visitor.page, visitor.page.locator("#banner")
    visitor.await_solver("POST", f"/attempts/{visitor.attempt_id}/hint")
    visitor.click("Hint")
    expect(banner).to_have_text("This deal can't be won.", timeout=SOLVER_WAIT_MS)

    visitor.open("/play/freecell/1")
    hint = {"verdict": "winnable", "move": "6S-C2", "undo_to": None, "version": 0}
    page.route("**/hint", lambda route: route.fulfill(json=hint))
    visitor.click("Hint")
    expect(banner).to_contain_text("to a free cell")
    arrow, cell = (
        # In one step, since the arrow is drawn afresh whenever the table is.
        page.evaluate("document.querySelector('.arrows .hinted').getBoundingClientRect().toJSON()"),
        visitor.top_of("C2").bounding_box(),
    )
    assert cell["y"] < arrow["y"] < cell["y"] + cell["height"]
    assert cell["x"] < arrow["x"] + arrow["width"] < cell["x"] + cell["width"] * 1.1
    assert serious_findings(page) == []
    visitor.click("Play it")
    assert visitor.settled()["board"]["cells"] == [None, "6S", None, None]


@pytest.mark.slow
def test_cells_are_kept_through_an_outage_and_a_reload(visit, relay):
    visitor = visit(url=relay.url, service_workers="allow", settings={"autoPlay": True})
    page = visitor.open("/play/freecell/1").page
    page.evaluate("navigator.serviceWorker.ready")
    eventually(
        lambda: page.evaluate("caches.match(location.href, {ignoreVary: true}).then(Boolean)")
    )
    relay.cut()
    visitor.move("3D-C4")
    page.reload()
    visitor.await_cards().move("2C-C1")
    relay.mend()
    assert visitor.settled()["line"] == ["3D-C4", "2C-C1", "AC-F", "AS-F", "2C-F"]
