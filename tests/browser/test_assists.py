"""The table's small helps follow each game's declaration."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

from faceup_engine import DECK, GAMES, deal, is_stuck, legal_moves, play
from faceup_engine.variants import (
    BAKERS_DOZEN,
    FREECELL,
    KLONDIKE,
    KLONDIKE_DRAW_1,
    SARATOGA,
    THUMB_AND_POUCH,
    WHITEHEAD,
)
from games.replies import game_json
from pages import assets
from tests.support.deals import position

ASK = """async ([base, game, board, help, card]) => {
  const helps = { ...(await import(`${base}/js/engine/assist.js`)) };
  const { plainFinish } = await import(`${base}/js/engine/finish.js`);
  helps.finish = () => plainFinish(game, board)?.moves;
  return String(helps[help](game, board, card ?? new Set()) ?? "");
}"""
STUCK = """async ([base, game, boards]) => {
  const { isStuck } = await import(`${base}/js/engine/stuck.js`);
  return JSON.parse(boards).map((board) => isStuck(game, board));
}"""


def case(game, *columns, cells="", **rest):
    """The cards that are not named wait out of reach, in the stock."""
    held = [*cells.split(), *[None] * game.cells][: game.cells]
    board = position(game, *columns, **rest)._replace(cells=tuple(held))
    named = " ".join([*columns, cells, *board.waste])
    others = [card for card in DECK if card not in named and board.steps_from_home(card) > 0]
    return game, board._replace(stock=tuple(others))


def ending(game, *columns, face_down=0, **rest):
    """All but the spades from the ten up are home. A card that was never seen is `?0` or `?1`."""
    board = position(game, *columns, home=(13, 13, 13, 9))
    counts = (face_down, *[0] * 6) if game.hides_cards else ()
    piles = {name: tuple(cards.split()) for name, cards in rest.items()}
    if face_down:
        board = board._replace(tableau=(("?0", *board.tableau[0]), *board.tableau[1:]))
    return game, board._replace(face_down=counts, **piles)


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
    (case(WHITEHEAD, home=(13, 13, 13, 12)), "draw,KS-F"),
    (ending(WHITEHEAD, "KS", stock="JS QS TS"), ""),
    (ending(SARATOGA, "KS", stock="QS JS TS"), "draw,TS-F,JS-F,QS-F,KS-F"),
    (ending(SARATOGA, "KS", stock="TS JS QS"), ""),
    (ending(SARATOGA, "KS", waste="QS JS", stock="TS"), "draw,TS-F,JS-F,QS-F,KS-F"),
    (ending(KLONDIKE_DRAW_1, "KS QS", waste="TS JS"), "draw,draw,TS-F,draw,JS-F,QS-F,KS-F"),
    # In any order these win, so the finish begins, and goes as far as the first of them.
    (ending(KLONDIKE_DRAW_1, "KS", "TS", stock="?0 ?1"), "TS-F,draw"),
    (ending(KLONDIKE_DRAW_1, "JS QS", stock="?0 ?1"), ""),
    (ending(KLONDIKE_DRAW_1, "TS", face_down=1, stock="?1 KS"), ""),
    (ending(KLONDIKE, "KS", "TS", stock="?0 ?1"), ""),
    (ending(THUMB_AND_POUCH, "KS", stock="?0 ?1 ?2"), ""),
]
PLACES_FOR_THE_SIX_OF_HEARTS = [
    (case(FREECELL, "KS 6H", "7S", home=(0, 0, 5, 0)), "F"),
    (case(FREECELL, "KS 6H", "", "2H 7S", "2D 7C"), "4"),
    (case(FREECELL, "KS 6H", "7D"), "3"),
    (case(FREECELL, "6H", cells="KS"), "C2"),
    (case(WHITEHEAD, "6H 5H"), ""),
    (case(WHITEHEAD, "KS 6H", "7D", "2H 7H"), "3"),
    (case(WHITEHEAD, "KS 6H", "", "2H 7D"), "3"),
]


KINGS = [(case(SARATOGA, "KS QH"), ""), (case(SARATOGA, "2C KS QH"), "KS")]


def wanderings(game):
    """Late positions of aimless play, of which many are stuck."""
    dice = Random(game.slug)
    for seed in range(6):
        board = deal(game, seed)
        for count in range(120):
            if count % 10 == 9:
                yield board
            if moves := legal_moves(game, board):
                board, _ = play(game, board, dice.choice(moves))


def test_what_is_safe_what_finishes_what_is_stuck_and_where_a_card_goes_best(visit):
    page = visit().page
    base = f"/static/{assets.VERSION}"
    page.goto("/offline")
    for name, card, cases in (
        ("safeMoves", None, SAFE),
        ("finish", None, FINISHES),
        ("movableCards", None, KINGS),
        ("bestTarget", "6H", PLACES_FOR_THE_SIX_OF_HEARTS),
    ):
        for (game, board), expected in cases:
            arguments = [base, game_json(game), board.to_json(), name, card]
            assert page.evaluate(ASK, arguments) == expected, (name, game.name, board)

    answers = Counter()
    for game in GAMES.values():
        boards = [*wanderings(game)]
        # These boards name every card, as if the player had seen them all.
        expected = [is_stuck(replace(game, hides_cards=False), board) for board in boards]
        sent = json.dumps([board.to_json() for board in boards])
        assert page.evaluate(STUCK, [base, game_json(game), sent]) == expected, game.name
        answers.update(expected)
    assert min(answers[True], answers[False]) > 50
