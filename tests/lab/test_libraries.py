"""Bots as they are written with other libraries, and with the kit's own parts together."""

import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest

import faceup_solver
from faceup_engine import GAMES, Board, deal, is_stuck, legal_moves, play, play_line, view
from faceup_lab.evaluation.conditions import Conditions
from faceup_lab.evaluation.local_site import LocalSite

# `LocalSite` is also a name in the module that runs the bot.
PICKLER = """
import pickle
class LocalSite:
    move = "draw"
if __name__ == "__main__":
    open("model", "wb").write(pickle.dumps(LocalSite()))
model = pickle.load(open("model", "rb"))
play = lambda attempt: None if attempt.moves else model.move
"""
PARALLEL = """
import numba
@numba.njit(parallel=True)
def total(count):
    result = 0
    for number in numba.prange(count):
        result += number
    return result
total(1)
play = lambda attempt: None if attempt.moves else total(9) and "draw"
"""
# Its thread is unknown to Python, as a compiled library's is.
NATIVE_THREAD = """
import ctypes, os
libc = ctypes.CDLL(None)
libc.pthread_create(ctypes.byref(ctypes.c_ulong()), None, libc.pause, None)
loaded_in = os.getpid()
play = lambda attempt: "draw" if os.getpid() == loaded_in and not attempt.moves else None
"""


def actions_in(run):
    return [(game["ending"], *game["actions"]) for game in run.games]


def test_what_a_script_pickled_is_loaded_or_its_author_is_told_what_to_do(evaluate):
    Path("bot.py").write_text(PICKLER)
    subprocess.run([sys.executable, "-S", "bot.py"], check=True)
    run = evaluate("bot.py:play", "bot:play", seeds="1")
    assert actions_in(run) == [("resigned", "draw")] * 2
    Path("other.py").write_text(PICKLER.replace("LocalSite", "Other"))
    with pytest.raises(SystemExit, match=r"'LocalSite' .* move the class to its own module"):
        evaluate("other.py:play")


@pytest.mark.parametrize(
    "source", [NATIVE_THREAD, pytest.param(PARALLEL, marks=pytest.mark.slow)], ids=["C", "Numba"]
)
def test_a_bot_whose_library_has_threads_is_not_forked(evaluate, source):
    Path("bot.py").write_text(source)
    run = evaluate("bot.py:play", "--workers", "1", seeds="1-2")
    assert actions_in(run) == [("resigned", "draw")] * 2


def test_a_bot_that_is_loaded_again_after_an_edit_does_not_play_as_the_same_bot(evaluate):
    edits_itself = "play = lambda _: print('#', file=open(__file__, 'a'))"
    Path("bot.py").write_text(NATIVE_THREAD + edits_itself)
    first, second = evaluate("bot.py:play", "--workers", "1", seeds="1-2").games
    assert (first["ending"], second["reason"]) == ("resigned", "its code was edited during the run")


@pytest.mark.parametrize("slug", GAMES)
def test_the_engine_takes_an_attempts_game_and_board(slug):
    attempt, seen = LocalSite(Conditions(game=slug), "1").attempt(""), view(slug, deal(slug, 1))
    move = attempt.legal_moves[-1]
    for board in (attempt.board, asdict(attempt.board)):
        assert Board.of(board) == view(GAMES[slug], board) == seen
        assert tuple(map(str, legal_moves(attempt.game, board))) == attempt.legal_moves
        assert play(slug, board, move)[0] == play_line(slug, board, move) != seen
        assert is_stuck(slug, board) is False
    assert (attempt.board.cards_home, attempt.board.is_won) == (seen.cards_home, False)


def test_so_does_the_solver():
    attempt = LocalSite(Conditions(game="freecell"), "1").attempt("")
    line = faceup_solver.solve(attempt.game, attempt.board, positions=100_000).line
    assert play_line(attempt.game, attempt.board, line).is_won
