from collections import Counter
from random import Random

import pytest

from faceup_engine import DECK, FACE_DOWN, Knowledge, deal, legal_moves, play_line, view
from faceup_engine.notation import Rewind
from faceup_engine.replay import Playthrough
from tests.support.relatives import HIDDEN


def cards_on(board):
    piles = (*board.tableau, board.stock, board.waste, board.reserve)
    return [card for pile in piles for card in pile]


@pytest.mark.parametrize("game", HIDDEN.values(), ids=HIDDEN)
def test_it_knows_just_what_was_shown_through_redeals_undos_and_restarts(game):
    dice, played = Random(1), Playthrough(game, deal(game, 3))
    knowledge = Knowledge(game, played.board)
    never_shown = set(cards_on(played.board)) - set(cards_on(view(game, played.board)))
    for turn in range(1, 150):
        action = dice.choice(legal_moves(game, played.board) + [Rewind.UNDO] * bool(played.line))
        action = action if turn % 100 else Rewind.RESTART
        played.act(action)
        seen = view(game, played.board)
        knowledge.record([action], seen)
        never_shown -= set(cards_on(seen))
        assert set(knowledge.unseen) == (never_shown if len(never_shown) > 1 else set())
        known = [FACE_DOWN if card in knowledge.unseen else card for card in cards_on(played.board)]
        assert cards_on(knowledge.board) == known
        sample = knowledge.sample(dice)
        assert sorted(cards_on(sample)) == sorted(cards_on(played.board))
        assert [FACE_DOWN if c in knowledge.unseen else c for c in cards_on(sample)] == known
    start = knowledge.sample(dice, at_start=True)
    assert view(game, play_line(game, start, knowledge.line)) == seen


def test_the_stock_is_known_only_as_far_as_it_has_been_drawn():
    dealt = deal("klondike", 1)
    knowledge = Knowledge("klondike", dealt)
    knowledge.record("draw", play_line("klondike", dealt, "draw").to_json())
    knowledge.record("undo", dealt)
    assert knowledge.board.stock == (*dealt.stock[:3], *[FACE_DOWN] * 21)


def test_each_unseen_card_is_as_likely_in_a_place():
    knowledge, dice = Knowledge("klondike", deal("klondike", 1)), Random(1)
    counts = Counter(knowledge.sample(dice).tableau[6][0] for _ in range(1800))
    assert len(counts) == 45
    assert sum((count - 40) ** 2 / 40 for count in counts.values()) < 79  # chi-squared, p = 0.001


def test_an_open_game_is_known_whole():
    dealt = deal("freecell", 1)
    assert Knowledge("freecell", dealt).sample(Random(1)) == dealt


def test_what_cannot_have_happened_is_refused_and_not_noted():
    dealt = deal("klondike", 1)
    knowledge = Knowledge("klondike", dealt)
    before, drawn = knowledge.board, play_line("klondike", dealt, "draw")
    for actions, board, complaint in (
        ("draw draw", drawn, "do not lead to that board"),
        ("draw", drawn._replace(waste=drawn.waste[:1] * 3), "do not lead to that board"),
        ("", deal("klondike", 2), "do not lead to that board"),
        (f"draw {drawn.waste[-1]}-F", drawn, "Record the view that shows"),
    ):
        with pytest.raises(ValueError, match=complaint):
            knowledge.record(actions, board)
        assert (knowledge.board, knowledge.line) == (before, [])
    with pytest.raises(ValueError, match="not one whole deck"):
        Knowledge("klondike", dealt._replace(stock=DECK[:5]))
