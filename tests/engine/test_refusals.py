import pickle
from dataclasses import replace

import pytest

from faceup_engine.cards import DECK
from faceup_engine.dealing import deal
from faceup_engine.game import Build
from faceup_engine.notation import BadNotation, parse_action, parse_move
from faceup_engine.refusals import SENTENCES, IllegalMove, Reason
from faceup_engine.rules import legal_moves, play
from faceup_engine.variants import CANFIELD, FREECELL, KLONDIKE, THUMB_AND_POUCH, WHITEHEAD
from faceup_engine.views import view
from tests.engine.moves import refusal_of
from tests.support.deals import BAKERS, SARATOGA, position


@pytest.mark.parametrize("game", [BAKERS, SARATOGA], ids=lambda game: game.slug)
def test_only_a_king_fills_an_empty_column_and_only_in_saratoga(game):
    accepted = {card for card in DECK if not refusal_of(game, position(game, card), f"{card}-2")}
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
        (BAKERS, "9C-C1", "There is no cell 1: Baker's Dozen has 0"),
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


@pytest.mark.parametrize(
    ("game", "move", "sentence"),
    [
        (WHITEHEAD, "9C-3", "9C cannot go on TH: colours must match"),
        (WHITEHEAD, "draw", "There is nothing to draw: Whitehead has one pass through the stock"),
        (THUMB_AND_POUCH, "9H-3", "9H cannot go on TH: suits must differ"),
        (replace(WHITEHEAD, build=Build.SAME_SUIT), "9C-3", "9C cannot go on TH: suits must match"),
        (FREECELL, "7S-4", "7S cannot move: its run has 3 cards, and there is room for 2"),
        (FREECELL, "9C-C1", "9C cannot go in cell 1: KC is there"),
        (FREECELL, "KC-C4", "KC cannot go in a cell: only a column's exposed card can"),
        (FREECELL, "6H-C4", "6H cannot go in a cell: only a column's exposed card can"),
        (
            replace(CANFIELD, hides_cards=False),
            "2D-1",
            "2D cannot move: only the reserve's top card plays",
        ),
    ],
)
def test_the_other_rules_say_why_too(game, move, sentence):
    columns = ("9C", "7S 6H 5S", "TH", "8D", "QC", "QD", "QH", "QS")[: len(game.column_sizes)]
    board = position(game, *columns, waste="9H")
    board = board._replace(cells=("KC", "KD", "KH", None)[: game.cells], reserve=("2D", "3D"))
    with pytest.raises(IllegalMove) as refusal:
        play(game, board, move)
    assert str(refusal.value) == sentence


@pytest.mark.parametrize(
    ("game", "base", "columns", "move", "cause"),
    [
        (CANFIELD, 9, ("8C", "9H"), "8C-2", "nothing goes on a card of the base rank"),
        (CANFIELD, 9, ("8D", "9H"), "8D-2", "nothing goes on a card of the base rank"),
        (CANFIELD, 1, ("KC", "AH"), "KC-2", "nothing goes on a card of the base rank"),
        (CANFIELD, 9, ("KD", "AH"), "KD-2", "colours must alternate"),
        (SARATOGA, None, ("KC", "AH"), "KC-2", "nothing goes on an Ace"),
        (WHITEHEAD, None, ("8H 7D", "9H"), "8H-2", "cards move together only in one suit"),
        (WHITEHEAD, None, ("8H 2H", "9H"), "8H-2", "the cards on it do not form a run with it"),
    ],
)
def test_a_move_that_looks_right_is_told_the_rule_that_it_breaks(game, base, columns, move, cause):
    with pytest.raises(IllegalMove) as refusal:
        play(game, position(game, *columns)._replace(base=base), move)
    assert str(refusal.value).partition(": ")[2] == cause


def test_a_card_that_has_yet_to_turn_up_is_not_said_to_be_of_the_wrong_rank():
    ahead, _ = play(KLONDIKE, view(KLONDIKE, deal(KLONDIKE, 1)), "AC-F")
    assert refusal_of(KLONDIKE, ahead, "JD-3") == (Reason.HOST_NOT_IN_SIGHT, {"card": "JD"})


def test_a_refusal_has_a_reason_and_parameters_in_any_process():
    with pytest.raises(IllegalMove) as raised:
        play(BAKERS, position(BAKERS, "9C", "7H"), "9C-2")
    refusal = pickle.loads(pickle.dumps(raised.value))
    assert (refusal.reason, refusal.parameters) == ("wrong_rank", {"card": "9C", "host": "7H"})


def test_every_reason_has_a_sentence():
    assert SENTENCES.keys() == set(Reason)


def test_nothing_follows_the_win_even_where_cards_can_come_back():
    won = position(SARATOGA, home=(13, 13, 13, 13))
    assert legal_moves(SARATOGA, won) == []
    assert refusal_of(SARATOGA, won, "KC-1") == (Reason.AFTER_THE_WIN, {})


def test_advice_on_a_bad_move_suggests_only_what_would_be_taken():
    with pytest.raises(BadNotation, match=r"draw, undo or restart$"):
        parse_action("7X-5")
    with pytest.raises(BadNotation, match=r"\(AS-F\), or draw$"):
        parse_move("7X-5")
