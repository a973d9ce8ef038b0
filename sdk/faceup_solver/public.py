"""The solver as bots and notebooks call it, in their own process. This loads Numba."""

from collections.abc import Iterable

from faceup_engine.board import AnyBoard, Board
from faceup_engine.game import Game
from faceup_engine.notation import Action, parse_action
from faceup_engine.public import as_game
from faceup_solver.analysis import Analysis, analysis_of
from faceup_solver.findings import finder
from faceup_solver.history import History
from faceup_solver.player import chances, plan
from faceup_solver.reviews import Review, review_of
from faceup_solver.search import require_every_card, solve

__all__ = ["analyse", "chances", "plan", "review", "solve"]


def analyse(
    game: Game | str,
    board: AnyBoard,
    cpu_seconds: float | None = None,
    *,
    positions: int | None = None,
) -> Analysis:
    """A verdict on the position and on each legal move.

    The budget is for each search, and is a million positions unless one is given.
    """
    game, board = as_game(game), Board.of(board)
    require_every_card(board)
    return analysis_of(game, board, finder(solve, cpu_seconds, positions))


def review(
    game: Game | str,
    start: AnyBoard,
    actions: Iterable[Action | str],
    cpu_seconds: float | None = None,
    *,
    positions: int | None = None,
) -> Review:
    """Of the game that these moves, undos and restarts make. Raises BadNotation or IllegalMove.

    `actions` may also be one text, with spaces between them. The budget is as for `analyse`.
    """
    game, start = as_game(game), Board.of(start)
    require_every_card(start)
    words = actions.split() if isinstance(actions, str) else map(str, actions)
    find = finder(solve, cpu_seconds, positions)
    return review_of(History(game, start, map(parse_action, words), find))
