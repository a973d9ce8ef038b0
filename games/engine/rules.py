"""Moves and steps as 0.1.0 gave them, with a number for each place."""

from functools import cache
from typing import NamedTuple

import faceup_engine as engine
from faceup_engine import Board, Game, IllegalMove
from faceup_engine.step_codes import code_of

__all__ = ["IllegalMove", "legal_moves", "play"]

_CELLS = -10


class Move(NamedTuple):
    """`target` is a column's number, or 0 for the foundation. The draw has no card, and -1.

    Cells are -11, -12 and so on, as they are in a step's `origin`.
    """

    card: str
    target: int

    def __str__(self) -> str:
        if self.target < _CELLS:
            return f"{self.card}-C{_CELLS - self.target}"
        return f"{self.card}-{self.target or 'F'}" if self.card else "draw"


class Step(NamedTuple):
    move: Move
    origin: int


def legal_moves(game: Game, board: Board) -> list[Move]:
    return [*map(_numbered, engine.legal_moves(game, board))]


def play(game: Game, board: Board, move: Move) -> tuple[Board, Step]:
    after, step = engine.play(game, board, str(move))
    return after, Step(move, code_of(step))


@cache
def _numbered(move: engine.Move) -> Move:
    if not isinstance(move, engine.CardMove):
        return Move("", -1)
    if move.target.area is engine.Area.CELL:
        return Move(move.card, _CELLS - move.target.number)
    return Move(move.card, move.target.number)
