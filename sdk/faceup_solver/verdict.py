"""What the solver answers. Safe to import anywhere: it loads nothing compiled."""

from enum import StrEnum, auto
from typing import NamedTuple

from faceup_engine.board import Board
from faceup_engine.game import Game
from faceup_engine.notation import Move
from faceup_engine.refusals import IllegalMove
from faceup_engine.rules import play_line

LEVELS = range(1, 6)  # of difficulty, easiest first
# A search of this size wins any certified deal, on any machine.
CERTIFYING_POSITIONS = 150_000
PLANNING_POSITIONS = 70_000  # for each choice of the player who cannot undo


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


class Solution(NamedTuple):
    verdict: Verdict
    line: list[Move] | None
    proven_shortest: bool
    cpu_ms: int
    positions: int


class Chance(NamedTuple):
    """The share of sampled boards that were won. Of no samples, it says nothing."""

    chance: float
    samples: int


class Certificate(NamedTuple):
    seed: str
    line: list[Move]


class Survey(NamedTuple):
    solver_lines: list[list[Move]]  # the first that is found, and each shorter one
    plausible_lines: list[list[Move]]  # those of simulated people


class Work(StrEnum):
    """What a solver process is asked for. One kind can fail while the others work."""

    START = auto()
    CERTIFY = auto()
    SOLVE = auto()
    RATE = auto()
    PUZZLE = auto()
    SURVEY = auto()
    PLAN = auto()


class SolverFailed(RuntimeError):
    """The solver broke down, which says nothing about the position."""


def check_win(game: Game, board: Board, line: list[Move]) -> None:
    try:
        is_won = play_line(game, board, line).is_won
    except IllegalMove as error:
        raise SolverFailed(f"the engine refuses the solver's line: {error}") from error
    if not is_won:
        raise SolverFailed("the solver's line does not win when the engine replays it")
