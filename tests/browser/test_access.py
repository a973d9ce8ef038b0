import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.driver import DESKTOP, PHONE
from tests.support.deals import best_line

FOCUS = "[document.activeElement.closest('[data-pile]')?.dataset.pile, document.activeElement.dataset.card]"
# The shorter way round from the focused pile to a card's. Below 0 is to the left.
STEPS_RIGHT = """(card) => {
  const piles = [...document.querySelectorAll("#board [data-pile]")];
  const place = (element) => piles.indexOf(element.closest("[data-pile]"));
  const steps = place(document.querySelector(`#board [data-card="${card}"]`)) - place(document.activeElement);
  return steps - piles.length * Math.round(steps / piles.length);
}"""
PAGES = [
    "/",
    "/profile",
    "/mistakes",
    "/leaderboards/bakers-dozen",
    "/leaderboards/bakers-dozen?period=all",
    "/race",
    "/race?code=WRONG",
    "/clubs",
    "/tournaments",
    "/tournaments/new",
    "/seasons/new",
    "/ladder/saratoga",
    "/archive/bakers-dozen",
    "/rules/bakers-dozen",
    "/rules/saratoga",
    "/daily/saratoga",
    "/account/register",
    "/account/sign-in",
    "/account/recover",
    "/account/delete",
    "/account/name",
    "/account/devices",
    "/about",
    "/privacy",
    "/watch",
    "/offline",
    "/nowhere",
]


@pytest.mark.parametrize("game", ["bakers-dozen", "saratoga", "freecell"])
@pytest.mark.slow
def test_a_whole_game_by_keyboard(visit, game):
    visitor = visit().open(f"/play/{game}/1")
    page, press = visitor.page, visitor.page.keyboard.press

    def walk(key, has_arrived):
        for _ in range(30):
            if has_arrived(*page.evaluate(FOCUS)):
                return
            press(key)
        pytest.fail(f"{key} never got there")

    def by_keys(move):
        if move == "draw":
            return press("d")
        card, target = move.split("-")
        steps = page.evaluate(STEPS_RIGHT, card)
        for _ in range(abs(steps)):
            press("ArrowRight" if steps > 0 else "ArrowLeft")
        if page.evaluate(FOCUS)[1] != card:
            press("ArrowRight")
            press("ArrowLeft")
            walk("ArrowUp", lambda _, focused: focused == card)
        if target == "F":
            return press("f")
        press("Enter")
        walk("n", lambda pile, _: pile == target)
        return press("Space")

    walk("Tab", lambda pile, _: pile)
    assert (
        page.evaluate("getComputedStyle(document.activeElement, '::before').borderTopWidth")
        == "3px"
    )
    visitor.play(best_line(game), by_keys)
    expect(page.locator("#result-title")).to_be_focused()


def test_screen_readers_hear_names_and_what_happened(visit):
    visitor = visit().open("/play/saratoga/1")
    page, heard = visitor.page, visitor.page.locator("#announcer")
    column = page.get_by_role("group", name="column 6, 6 cards")
    column.get_by_role("button", name="6 of clubs, column 6").evaluate("card => card.click()")
    expect(heard).to_have_text("Holding 6 of clubs. It can go to column 3.")
    for key, news in (
        ("m", "6 of clubs to column 3."),
        ("u", "Took back 6 of clubs to column 3."),
        ("d", "Drew 10 of clubs. 21 left in the stock."),
    ):
        page.keyboard.press(key)
        expect(heard).to_have_text(news)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="How to play")).to_contain_text("Keyboard")


@pytest.mark.parametrize(
    ("scheme", "device"), [("light", PHONE), ("dark", DESKTOP)], ids=["light", "dark"]
)
@pytest.mark.slow
def test_axe_finds_nothing_serious(visit, scheme, device):
    visitor = visit(device, color_scheme=scheme).open("/play/saratoga/1")
    page, findings = visitor.page, {}
    visitor.move("draw")
    findings["table"] = serious_findings(page)
    for label in ("Menu", "How to play"):
        visitor.click(label)
        findings[label] = serious_findings(page)
    visitor.open("/daily/bakers-dozen").win("bakers-dozen")
    expect(page.locator("#result-leaderboard")).to_be_visible()
    findings["result"] = serious_findings(page)
    for path in PAGES:
        page.goto(path)
        findings[path] = serious_findings(page)
    assert {where: found for where, found in findings.items() if found} == {}
