"""A review blames a move only if it would lose however the face-down cards lay."""

from itertools import permutations

import pytest

from analysis.causes import Cause, cause_of_loss
from analysis.selectors import NeedsSearch
from analysis.services import searches
from faceup_engine import legal_moves, play
from faceup_engine.views import face_down_cards, with_face_down
from faceup_solver.search import solve
from tests.solver.endgames import CASES, endgames
from tests.support.deals import first_seed, lost_line

GAME, _ = CASES["other-suit"]


def wins_after(board, move):
    return solve(GAME, play(GAME, board, move)[0], 30).verdict == "winnable"


def cause(board, move):
    while True:
        try:
            return cause_of_loss(GAME, board, move)
        except NeedsSearch as need:
            searches.run(need.search)


@pytest.mark.usefixtures("db")
def test_a_move_is_a_mistake_only_if_no_hidden_card_could_have_saved_it(monkeypatch):
    found = {Cause.HIDDEN_CARD: [], Cause.MISTAKE: []}
    for board, fewest in endgames("other-suit"):
        hidden = face_down_cards(board)
        for move in legal_moves(GAME, board) if fewest and 2 <= len(hidden) <= 4 else ():
            if not wins_after(board, move):
                twins = (with_face_down(board, order) for order in permutations(hidden))
                could_win = any(wins_after(twin, move) for twin in twins)
                wanted = Cause.HIDDEN_CARD if could_win else Cause.MISTAKE
                assert cause(board, move) is wanted
                found[wanted].append((board, move))
    assert all(found.values())

    # Shuffles that all lose prove nothing, unless they are all that there are.
    monkeypatch.setattr("analysis.causes._MOST_TRIED_IN_EVERY_ORDER", 1)
    assert cause(*found[Cause.MISTAKE][0]) is Cause.UNKNOWN


def test_it_says_that_a_game_was_lost_to_a_card_out_of_sight(bot, worker):
    line, safe = lost_line("klondike")
    review = bot.review(bot.move(bot.start("klondike", seed=first_seed("klondike")), *line))
    assert (review["cause"], review["losing_move"]) == ("hidden_card", line[safe])
    assert review["summary"] == f"At move {safe + 1} the game was lost to a card out of sight."
