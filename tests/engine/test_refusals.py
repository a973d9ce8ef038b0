import pytest

from faceup_engine.cards import DECK
from faceup_engine.notation import Move, parse_move
from faceup_engine.rules import IllegalMove, legal_moves, play
from tests.support.deals import BAKERS, SARATOGA, position


@pytest.mark.parametrize("game", [BAKERS, SARATOGA], ids=lambda game: game.slug)
def test_only_a_king_fills_an_empty_column_and_only_in_saratoga(game):
    accepted = {card for card in DECK if Move(card, 2) in legal_moves(game, position(game, card))}
    assert accepted == ({"KC", "KD", "KH", "KS"} if game is SARATOGA else set())


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        (BAKERS, "9C-2", "9C cannot go on 7H: a card goes on one rank higher"),
        (BAKERS, "8S-1", "8S cannot move: only a column's exposed card moves"),
        (BAKERS, "9C-5", "9C cannot go on an empty column: empty columns stay empty"),
        (BAKERS, "9C-14", "There is no column 14: Baker's Dozen has 13"),
        (BAKERS, "9C-1", "9C is already on column 1"),
        (BAKERS, "9C-F", "9C cannot go to its foundation: 3C comes next"),
        (BAKERS, "2C-4", "2C cannot move: a card on a foundation stays there"),
        (BAKERS, "draw", "Baker's Dozen has no stock to draw from"),
        (SARATOGA, "9C-3", "9C cannot go on TS: colours must alternate"),
        (SARATOGA, "9C-5", "9C cannot go on an empty column: only a King fills one"),
        (SARATOGA, "4D-5", "4D cannot move: the cards on it do not form a run with it"),
        (SARATOGA, "3C-F", "3C cannot go to its foundation: 2H is in the way"),
        (SARATOGA, "AC-4", "AC cannot move: only a foundation's top card comes back"),
        (SARATOGA, "2C-F", "2C is already on its foundation"),
        (SARATOGA, "KD-5", "KD cannot move: it is still in the stock"),
        (SARATOGA, "KH-5", "KH cannot move: only the waste's top card plays"),
    ],
)
def test_each_refusal_says_why(game, move, reason):
    talon = {"stock": "KD", "waste": "KH 5S"} if game.draw_count else {}
    board = position(game, "4D 9C", "8S 7H", "TS", "3C 2H", home=(2, 0, 0, 0), **talon)
    with pytest.raises(IllegalMove) as refusal:
        play(game, board, parse_move(move))
    assert str(refusal.value) == reason
