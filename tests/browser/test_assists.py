"""The table's small helps follow each game's declaration."""

from faceup_engine.cards import DECK
from faceup_engine.variants import BAKERS_DOZEN, FREECELL, SARATOGA, WHITEHEAD
from games.replies import game_json
from pages import assets
from tests.support.deals import position

ASK = """async ([base, game, board, help, card]) => {
  const assist = await import(`${base}/js/engine/assist.js`);
  return String(assist[help](game, board, card ?? new Set()) ?? "");
}"""


def case(game, *columns, cells="", **rest):
    """The cards that are not named wait out of reach, in the stock."""
    held = [*cells.split(), *[None] * game.cells][: game.cells]
    board = position(game, *columns, **rest)._replace(cells=tuple(held))
    named = " ".join([*columns, cells, *board.waste])
    others = [card for card in DECK if card not in named and board.steps_from_home(card) > 0]
    return game, board._replace(stock=tuple(others))


# Foundations are clubs, diamonds, hearts and spades.
SAFE = [
    (case(FREECELL, "KS", cells="5H", home=(4, 0, 4, 4)), "5H-F"),
    (case(FREECELL, "4S KS", "5H", home=(4, 3, 4, 3)), "5H-F"),
    (case(FREECELL, "4S KS", "5H", home=(4, 2, 4, 3)), ""),
    (case(FREECELL, "2H", home=(0, 0, 1, 0)), "2H-F"),
    # A black four may have to come back, to hold the three of diamonds.
    (case(SARATOGA, "5H", home=(4, 2, 4, 4)), ""),
    (case(SARATOGA, "5H", home=(3, 3, 4, 3)), "5H-F"),
    (case(SARATOGA, waste="AH"), ""),
    (case(BAKERS_DOZEN, "5H", home=(4, 2, 4, 4)), ""),
    (case(BAKERS_DOZEN, "5H", home=(3, 3, 4, 3)), "5H-F"),
    (case(WHITEHEAD, "5H", home=(4, 2, 4, 4)), ""),
    (case(WHITEHEAD, "5H", home=(0, 3, 4, 0)), "5H-F"),
    (case(WHITEHEAD, waste="AH"), "AH-F"),
]
FINISHES = [
    (case(FREECELL, "KS", cells="KH QS", home=(13, 13, 12, 11)), "QS-F,KH-F,KS-F"),
    (case(FREECELL, "QS KS", cells="KH", home=(13, 13, 12, 11)), ""),
    (case(WHITEHEAD, waste="KS QS", home=(13, 13, 13, 11)), "QS-F,KS-F"),
    (case(WHITEHEAD, home=(13, 13, 13, 12)), ""),
]
PLACES_FOR_THE_SIX_OF_HEARTS = [
    (case(FREECELL, "KS 6H", "7S", home=(0, 0, 5, 0)), "F"),
    (case(FREECELL, "KS 6H", "", "2H 7S", "2D 7C"), "4"),
    (case(FREECELL, "KS 6H", "7D"), "3"),
    (case(FREECELL, "6H", cells="KS"), "C2"),
    (case(WHITEHEAD, "KS 6H", "7D", "2H 7H"), "3"),
    (case(WHITEHEAD, "KS 6H", "", "2H 7D"), "3"),
]


def test_what_is_safe_what_finishes_and_where_a_card_goes_best(visit):
    page = visit().page
    page.goto("/offline")
    for name, card, cases in (
        ("safeMoves", None, SAFE),
        ("finishingMoves", None, FINISHES),
        ("bestTarget", "6H", PLACES_FOR_THE_SIX_OF_HEARTS),
    ):
        for (game, board), expected in cases:
            arguments = [f"/static/{assets.VERSION}", game_json(game), board.to_json(), name, card]
            assert page.evaluate(ASK, arguments) == expected, (name, game.name, board)
