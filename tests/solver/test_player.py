"""The player that cannot undo, and knows only what it has been shown."""

from dataclasses import replace
from random import Random

import pytest

from faceup_engine import DRAW, Board, Knowledge, deal, legal_moves, parse_move, play_line, view
from faceup_solver import chances, plan
from faceup_solver.lookahead import Effort, find_lines, new_tree
from faceup_solver.outlook import learnt_table, new_network
from tests.support.relatives import HIDDEN

each_game = pytest.mark.parametrize("game", HIDDEN.values(), ids=HIDDEN)


def after_plans(game, board, count):
    knowledge = Knowledge(game, view(game, board))
    for _ in range(count):
        board = play_line(game, board, moves := plan(knowledge, 2000))
        knowledge.record(moves, view(game, board))
    return knowledge


@each_game
def test_with_the_unseen_cards_shuffled_it_makes_the_same_choices(game):
    knowledge = after_plans(game, deal(game, 2), 5)
    other_deal = knowledge.sample(Random(1), at_start=True)
    assert other_deal != deal(game, 2)
    other = after_plans(game, other_deal, 5)
    assert other.line == knowledge.line
    assert plan(other, 2000) == plan(knowledge, 2000) != []
    assert chances(other, 0) == chances(knowledge, 0)


@each_game
def test_a_playout_chooses_without_a_look_at_its_samples_hidden_cards(game):
    def lines_in(board):
        tree = new_tree(game, board, Effort(breadth=100, patience=10, nodes=5000))
        count, searched = find_lines(tree, new_network(learnt_table(game)))
        return searched, tree.chances[:count].tolist()

    knowledge = after_plans(game, deal(game, 2), 3)
    first, *others = (lines_in(knowledge.sample(Random(seed))) for seed in range(5))
    assert first[1]
    assert others == [first] * 4


def test_it_looks_through_a_stock_only_if_that_comes_round_again():
    assert plan(Knowledge("klondike", deal("klondike", 1))) == [DRAW] * 8
    assert plan(Knowledge("thumb-and-pouch", deal("thumb-and-pouch", 1))).count(DRAW) <= 1


def test_every_legal_move_has_a_chance_and_a_larger_budget_more_samples():
    knowledge = Knowledge("klondike", deal("klondike", 2))
    few, more = chances(knowledge, 0), chances(knowledge, 300_000)
    assert list(few) == list(more) == legal_moves("klondike", knowledge.board)
    assert {each.samples for each in few.values()} == {len(knowledge.unseen)}
    assert all(each.samples > 45 and 0 < each.chance < 1 for each in more.values())
    with pytest.raises(ValueError, match="positions is a whole number"):
        chances(knowledge, -1)


def test_a_chance_is_the_share_of_the_unseen_cards_orders_that_win():
    """With no red Queen to take it, a Jack that lies on the Ten loses."""
    game = replace(HIDDEN["klondike"], slug="no-return", foundation_return=False)
    board = Board(
        tableau=(("TS", "JS", "9S"), ("QS",), ("KS",), (), (), (), ()),
        foundations=(13, 13, 13, 8),
        face_down=(2, 0, 0, 0, 0, 0, 0),
    )
    assert chances(Knowledge(game, board), 0)[parse_move("9S-F")] == (0.5, 12)


def test_with_no_card_unseen_a_chance_is_the_solvers_verdict():
    knowledge = Knowledge("freecell", deal("freecell", 1))
    assert set(chances(knowledge).values()) == {(1, 1)}
    assert set(chances(knowledge, 0).values()) == {(0, 0)}
    assert play_line("freecell", knowledge.board, plan(knowledge)).is_won
