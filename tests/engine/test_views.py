"""Nothing that the engine tells a player depends on a face-down card."""

from random import Random

import pytest

from faceup_engine import (
    DECK,
    FACE_DOWN,
    GAMES,
    Reason,
    deal,
    is_stuck,
    legal_moves,
    play_line,
    view,
)
from faceup_engine.variants import CANFIELD, KLONDIKE
from tests.engine.moves import EVERY_MOVE, refusal_of
from tests.support.relatives import HIDDEN, part_way


def with_hidden_cards_shuffled(game, board, dice):
    seen = view(game, board)
    in_sight = {*sum(seen.tableau, seen.reserve + seen.waste)}
    hidden = [card for card in DECK if card not in in_sight and board.steps_from_home(card) > 0]
    dice.shuffle(hidden)

    def filled(pile):
        return tuple(hidden.pop() if card == FACE_DOWN else card for card in pile)

    tableau = tuple(map(filled, seen.tableau))
    return seen._replace(tableau=tableau, stock=filled(seen.stock), reserve=filled(seen.reserve))


@pytest.mark.parametrize("game", HIDDEN.values(), ids=HIDDEN)
def test_boards_with_one_view_have_the_same_moves_and_refusals(game):
    dice, differed = Random(game.slug), 0
    for _ in range(20):
        board = part_way(game, dice)
        twin, seen = with_hidden_cards_shuffled(game, board, dice), view(game, board)
        differed += twin != board
        assert view(game, twin) == seen
        assert legal_moves(game, board) == legal_moves(game, twin) == legal_moves(game, seen)
        assert is_stuck(game, board) == is_stuck(game, twin)
        for move in EVERY_MOVE:
            assert refusal_of(game, board, move) == refusal_of(game, twin, move)
    assert differed > 10


def test_a_view_shows_only_exposed_cards_at_the_deal():
    seen = view(KLONDIKE, deal(KLONDIKE, 1))
    assert seen.tableau[:3] == (("JD",), ("??", "QH"), ("??", "??", "AC"))
    assert seen.stock == ("??",) * 24
    assert view(CANFIELD, deal(CANFIELD, 1)).reserve == ("??",) * 12 + ("7C",)


@pytest.mark.parametrize("card", ["8S", "KH"], ids=["in a column", "in the stock"])
def test_a_face_down_card_is_only_said_to_be_out_of_sight(card):
    refusal = refusal_of(KLONDIKE, deal(KLONDIKE, 1), f"{card}-F")
    assert refusal == (Reason.NOT_IN_SIGHT, {"card": card})


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_only_an_open_game_shows_everything(game):
    assert (view(game, deal(game, 1)) == deal(game, 1)) == (game.slug not in HIDDEN)


def test_a_bot_can_look_ahead_on_a_view_past_cards_that_it_has_not_seen():
    ahead = play_line(KLONDIKE, view(KLONDIKE, deal(KLONDIKE, 1)), "AC-F AD-F" + " draw" * 8)
    assert (ahead.tableau[2][-1], ahead.waste[-1], ahead.stock) == ("??", "??", ())
    assert [*map(str, legal_moves(KLONDIKE, ahead))] == ["draw"]
    assert not is_stuck(KLONDIKE, ahead)
