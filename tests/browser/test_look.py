from itertools import product

import pytest

from faceup_engine.cards import DECK
from faceup_engine.dealing import deal
from faceup_engine.variants import GAMES
from games.replies import game_json
from pages import assets
from tests.browser.driver import DEVICES, PHONE
from tests.support.deals import position

KING_TO_ACE = ["KS", "QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H", "AS"]

SHOW = """async ([base, game, board]) => {
  const { BoardView } = await import(`${base}/js/board/view.js`);
  const root = document.getElementById("board");
  const fresh = root.cloneNode();
  root.replaceWith(fresh);
  new BoardView(fresh, game.rules, board);
}"""

SET_LARGE = """async ([base, isOn]) => {
  (await import(`${base}/js/lib/settings.js`)).changeSetting("largeIndices", isOn);
}"""

# Each corner of each index must be the topmost thing at its place on the screen.
INDICES = """(selector) => [...document.querySelectorAll("#board .card[aria-hidden=false]:not(.fanned)")].map((card) => {
  const { left, right, top, bottom, height } = card.querySelector(selector).getBoundingClientRect();
  const stroke = card.offsetWidth * 0.05;
  const corners = [[left, top], [right, top], [left, bottom], [right, bottom]];
  const isInView = card.getBoundingClientRect().bottom <= document.getElementById("board").getBoundingClientRect().bottom;
  return { card: card.dataset.card, height: height + stroke, isClear: isInView && corners.every(([x, y]) => document.elementFromPoint(x, y) === card) };
})"""


def with_longest_column(game):
    """The longest dealt column, built down to an Ace. A shifted King lies only on Kings."""
    beneath = max(game.column_sizes) - 1
    rest = [card for card in DECK if card not in KING_TO_ACE]
    built = KING_TO_ACE[1:] if game.kings_to_bottom and beneath > 3 else KING_TO_ACE
    longest = [*rest[:beneath], *built]
    rest = [card for card in DECK if card not in longest]
    stock, rest = (rest[:21], rest[21:]) if game.draw_count else ([], rest)
    others = len(game.column_sizes) - 1
    columns = [" ".join(rest[index::others]) for index in range(others)]
    board = position(game, " ".join(longest), *columns, stock=" ".join(stock))
    face_down = (beneath, *[0] * others) if game.hides_cards else ()
    if game.has_reserve:
        board = board._replace(
            tableau=(board.tableau[0], *(column[:2] for column in board.tableau[1:])), base=1
        )
        board = board._replace(reserve=[card for pile in columns for card in pile.split()[2:]])
    return board._replace(cells=(None,) * game.cells, face_down=face_down).to_json()


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.slow
def test_every_index_can_be_read_even_in_the_longest_column(visit, game):
    visitor = visit(PHONE).open(f"/play/{game.slug}/1")
    page, base = visitor.page, f"/static/{assets.VERSION}"
    for board, smallest_px in ((deal(game, 1).to_json(), 13), (with_longest_column(game), 11)):
        for name, device in DEVICES.items():
            page.set_viewport_size(device["viewport"])
            page.evaluate(SHOW, [base, game_json(game), board])
            indices = page.evaluate(INDICES, ".index")
            assert len(indices) >= (6 if game.hides_cards else 28)
            assert [
                index for index in indices if not index["isClear"] or index["height"] < smallest_px
            ] == [], name
            page.evaluate(SET_LARGE, [base, True])
            larger = page.evaluate(INDICES, ".large-index")
            page.evaluate(SET_LARGE, [base, False])
            for usual, large in zip(indices, larger, strict=True):
                assert large["isClear"], (name, large)
                assert large["height"] > usual["height"], (name, large)
            assert not scrolls_sideways(page), name


def test_suits_stand_out_in_greyscale(visit):
    visitor, palettes = visit(PHONE).open("/play/bakers-dozen/1"), set()
    visitor.click("Menu")
    visitor.click("Settings")

    def luminance(colour):
        shares = [int(part) / 255 for part in colour[4:-1].split(",")]
        linear = [
            share / 12.92 if share < 0.04045 else ((share + 0.055) / 1.055) ** 2.4
            for share in shares
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    for theme, four_colours in product(["light", "dark"], [False, True]):
        visitor.page.get_by_label("Theme").select_option(theme)
        visitor.page.get_by_label("Four-colour suits").set_checked(four_colours)
        for suit in "CDHS":
            face = visitor.card(f"A{suit}").locator("svg")
            ink, paper = face.evaluate(
                "e => [getComputedStyle(e).color, getComputedStyle(e).backgroundColor]"
            )
            assert luminance(paper) / luminance(ink) >= 4.5
            palettes.add((suit, ink, paper))
    assert len({each for each in palettes if each[0] == "D"}) == 4


@pytest.mark.slow
def test_no_page_scrolls_sideways_on_a_phone_with_the_widest_name(visit):
    visitor = visit(PHONE).open("/play/saratoga/1")
    visitor.api("PATCH", "/me", {"name": "W" * 32})
    for path in (
        "/",
        "/profile",
        "/leaderboards/saratoga",
        "/race",
        "/ladder/saratoga",
        "/archive/saratoga",
        "/rules/saratoga",
        "/account/delete",
    ):
        visitor.page.goto(path)
        assert not scrolls_sideways(visitor.page), path


def test_the_table_loads_under_150_kb_all_from_our_host(visit, site):
    visitor, requests = visit(), []
    visitor.page.on("requestfinished", lambda request: requests.append(request))
    visitor.open("/daily/saratoga").page.wait_for_load_state("networkidle")
    assert all(request.url.startswith(site.url) for request in requests)
    total = sum(r.sizes()["responseBodySize"] + r.sizes()["responseHeadersSize"] for r in requests)
    print(f"The table loads {total:,} bytes in {len(requests)} requests.")
    assert 20_000 < total <= 150_000


def test_the_site_can_be_installed(visit):
    page = visit(service_workers="allow").page
    page.goto("/")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    content = page.request.get(manifest["url"]).json()
    assert content["display"] == "standalone"
    assert [page.request.get(icon["src"]).headers["content-type"] for icon in content["icons"]] == [
        "image/png"
    ] * 2
    assert page.evaluate("navigator.serviceWorker.ready.then((worker) => worker.scope)") == page.url
