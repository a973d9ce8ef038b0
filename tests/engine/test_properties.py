import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from faceup_engine.board import Board
from faceup_engine.cards import DECK, card_of
from faceup_engine.dealing import deal
from faceup_engine.notation import DRAW, BadNotation, Move, Rewind, parse_action, parse_line
from faceup_engine.rules import IllegalMove, legal_moves, play, play_line, take_back
from faceup_engine.variants import GAMES
from tests.support.deals import best_line


@st.composite
def positions(draw):
    """Part of a win and then some wandering, so that endgames come up as often as openings."""
    game = draw(st.sampled_from(list(GAMES.values())))
    seed = draw(st.sampled_from(["1", "2", "4"]))
    line = parse_line(" ".join(best_line(game.slug, seed)))
    board = play_line(game, deal(game, seed), line[: draw(st.integers(0, len(line)))])
    wander = random.Random(draw(st.integers()))
    for _ in range(draw(st.integers(0, 40))):
        if moves := legal_moves(game, board):
            board, _ = play(game, board, wander.choice(moves))
    return game, board


@given(positions())
def test_every_move_conserves_the_cards_and_can_be_taken_back(position):
    game, board = position
    for move in legal_moves(game, board):
        after, step = play(game, board, move)
        home = [
            card_of(r + 1, suit) for suit, top in enumerate(after.foundations) for r in range(top)
        ]
        assert sorted(sum(after.tableau, (*home, *after.stock, *after.waste))) == sorted(DECK)
        assert take_back(after, step) == board
        assert Board.from_json(after.to_json()) == after


@given(positions())
def test_a_move_is_accepted_exactly_when_it_is_listed(position):
    game, board = position
    accepted = []
    for move in [DRAW, *(Move(card, target) for card in DECK for target in range(15))]:
        try:
            play(game, board, move)
        except IllegalMove:
            continue
        accepted.append(move)
    assert sorted(accepted) == sorted(legal_moves(game, board))


def test_notation_round_trips():
    for action in [DRAW, *Rewind, *(Move(card, target) for card in DECK for target in range(14))]:
        assert parse_action(str(action)) == action


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10h-5", "TH-5"),
        (" 7 ♥ - f ", "7H-F"),
        ("q♠\ufe0f-13", "QS-13"),
        ("A♦\u00a0-\tF", "AD-F"),
        (" DRAW\n", "draw"),
        ("Undo", "undo"),
    ],
)
def test_notation_as_people_type_it(typed, meant):
    assert str(parse_action(typed)) == meant


@pytest.mark.parametrize(
    "typed", ["", "7H", "7H-0", "1H-2", "7X-1", "7H-5-6", "7H-٣", "7ſ-1", "7H-1 2"]
)
def test_what_is_not_notation(typed):
    with pytest.raises(BadNotation, match="is not a move"):
        parse_action(typed)
