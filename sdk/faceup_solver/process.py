"""Runs the search in a child process, so that it never holds up moves for the interpreter lock.

Importing this loads neither Numba nor NumPy.
"""

import os
import subprocess
import sys
from typing import Any

from faceup_engine.board import Board
from faceup_engine.dealing import deal
from faceup_engine.game import Game
from faceup_engine.notation import format_line, parse_line
from faceup_engine.variants import GAMES
from faceup_solver.certify import Certificate, NoDealFound, SeedKind, find_certified
from faceup_solver.child import NICENESS, child_for
from faceup_solver.launcher import launch
from faceup_solver.outcomes import Work, reported
from faceup_solver.verdict import LEVELS, Solution, Verdict, check_win

TIME_LIMIT_S = 60
# The child is niced, so on a busy machine a second of CPU can take several on the clock.
CLOCK_SECONDS_PER_CPU_SECOND = 10
_CERTIFY_CPU_SECONDS = 20


@reported(Work.CERTIFY)
def certify_in_child(game: Game, kind: SeedKind) -> Certificate:
    """In pure Python, so it never waits for a compiler."""
    try:
        with launch(__name__, game.slug, kind, stderr=subprocess.PIPE, text=True) as child:
            try:
                reply, complaint = child.communicate(timeout=TIME_LIMIT_S)
            finally:
                child.kill()
    except (subprocess.TimeoutExpired, OSError) as error:
        raise NoDealFound(f"the solver did not answer: {error}") from error
    if child.returncode:
        raise NoDealFound(f"the solver failed: {complaint.strip()}")
    seed, line = reply.split(maxsplit=1)
    certificate = Certificate(seed, parse_line(line))
    if not certificate.holds(game):
        raise NoDealFound("the solver's line does not win when the engine replays it")
    return certificate


@reported(Work.CERTIFY_AT_LEVEL)
def certify_at_level_in_child(game: Game, kind: SeedKind, level: int) -> Certificate:
    if level not in LEVELS:
        raise ValueError(f"a level is {LEVELS[0]} to {LEVELS[-1]}, not {level}")
    reply = _ask(game, _CERTIFY_CPU_SECONDS, {"ask": "certify", "kind": kind, "level": level})
    certificate = Certificate(reply["seed"], parse_line(reply["line"]))
    check_win(game, deal(game, certificate.seed), certificate.line)
    return certificate


@reported(Work.SOLVE)
def solve_in_child(
    game: Game, board: Board, cpu_seconds: float, *, shortest: bool = False
) -> Solution:
    request = {"board": board.to_json(), "cpu_seconds": cpu_seconds, "shortest": shortest}
    reply = _ask(game, cpu_seconds, {"ask": "solve", **request})
    verdict, line = Verdict(reply["verdict"]), None
    if verdict is Verdict.WINNABLE:
        line = parse_line(reply["line"])
        check_win(game, board, line)
    return Solution(verdict, line, reply["proven_shortest"], reply["cpu_ms"])


@reported(Work.RATE)
def difficulty_in_child(game: Game, board: Board) -> int:
    return int(_ask(game, 1, {"ask": "difficulty", "board": board.to_json()})["level"])


def _ask(game: Game, cpu_seconds: float, request: dict[str, Any]) -> dict[str, Any]:
    limit_s = TIME_LIMIT_S + CLOCK_SECONDS_PER_CPU_SECOND * cpu_seconds
    return child_for(game).ask({"game": game.slug, **request}, limit_s)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    found = find_certified(GAMES[sys.argv[1]], SeedKind(sys.argv[2]))
    print(found.seed, format_line(found.line))
