import random

import pytest

from faceup_engine.board import Board
from faceup_engine.cards import DECK
from faceup_engine.dealing import deal
from faceup_engine.notation import BadNotation, Rewind, parse_action
from faceup_engine.rules import legal_moves, play, play_line
from faceup_engine.step_codes import code_of, step_of
from faceup_engine.steps import take_back
from faceup_engine.variants import GAMES
from tests.engine.moves import EVERY_MOVE, refusal_of
from tests.support.deals import best_line
from tests.support.relatives import RELATIVES, part_way

EVERY_GAME = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def position(game, dice):
    """Part of a long line and then some wandering, so that endgames come up as well."""
    if game.slug not in RELATIVES:
        seed = dice.choice("124")
        line = best_line(game.slug, seed)
        board = play_line(game, deal(game, seed), line[: dice.randint(0, len(line))])
    else:
        board = part_way(game, dice)
    for _ in range(dice.randint(0, 40)):
        if moves := legal_moves(game, board):
            board, _ = play(game, board, dice.choice(moves))
    return board


def positions(game, count):
    dice = random.Random(game.slug)
    return [position(game, dice) for _ in range(count)]


@EVERY_GAME
def test_every_move_conserves_the_cards_and_can_be_taken_back_from_the_log(game):
    for board in positions(game, 60):
        for move in legal_moves(game, board):
            after, step = play(game, board, move)
            home = [card for card in DECK if after.steps_from_home(card) <= 0]
            loose = (*home, *after.stock, *after.waste, *after.reserve, *filter(None, after.cells))
            assert sorted(sum(after.tableau, loose)) == sorted(DECK)
            assert take_back(after, step_of(move, code_of(step))) == board
            assert Board.from_json(after.to_json()) == after


@EVERY_GAME
def test_a_move_is_accepted_exactly_when_it_is_listed(game):
    for board in positions(game, 50):
        accepted = [move for move in EVERY_MOVE if not refusal_of(game, board, move)]
        assert sorted(map(str, accepted)) == sorted(map(str, legal_moves(game, board)))


def test_notation_round_trips():
    for action in [*Rewind, *EVERY_MOVE]:
        assert parse_action(str(action)) == action


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10h-5", "TH-5"),
        (" 7 ♥ - f ", "7H-F"),
        ("q♠\ufe0f-13", "QS-13"),
        ("A♦\u00a0-\tF", "AD-F"),
        (" DRAW\n", "draw"),
        ("10c - c 2", "TC-C2"),
        ("Undo", "undo"),
    ],
)
def test_notation_as_people_type_it(typed, meant):
    assert str(parse_action(typed)) == meant


@pytest.mark.parametrize(
    "typed", ["", "7H", "7H-0", "7H-C", "7H-C0", "1H-2", "7X-1", "7H-5-6", "7H-٣", "7ſ-1", "7H-1 2"]
)
def test_what_is_not_notation(typed):
    with pytest.raises(BadNotation, match="is not a move"):
        parse_action(typed)


@EVERY_GAME
def test_a_board_that_a_bot_made_of_lists_has_the_same_moves(game):
    for board in positions(game, 5):
        loose = board._replace(
            tableau=[*map(list, board.tableau)], foundations=[*board.foundations]
        )
        assert legal_moves(game, loose) == legal_moves(game, board)
