"""Two baselines that look no further than one move, and never undo."""

import random
from itertools import combinations

from faceup_client.replies import Attempt
from faceup_engine.board import Board
from faceup_engine.cards import FACE_DOWN
from faceup_engine.notation import DRAW
from faceup_engine.rules import play
from faceup_engine.variants import GAMES
from faceup_engine.views import view

_RANDOM_MOVES = 1000
_MOVES_WITHOUT_GAIN = 100


def random_bot(attempt: Attempt) -> str | None:
    if not attempt.legal_moves or attempt.stuck or attempt.moves >= _RANDOM_MOVES:
        return None
    return random.choice(attempt.legal_moves)


class GreedyBot:
    """Makes the move that gains most, or else draws, and never returns to a position."""

    def __init__(self) -> None:
        self._attempt_id = ""
        self._met = set[object]()
        self._best = self._best_at = 0

    def __call__(self, attempt: Attempt) -> str | None:
        game, board = GAMES[attempt.game], Board.of(attempt.board)
        score, is_new = _score(board), attempt.id != self._attempt_id
        if is_new:
            self._attempt_id, self._met = attempt.id, set()
        if is_new or score > self._best:
            self._best, self._best_at = score, attempt.version
        self._met.add(_shape(board))
        if attempt.version - self._best_at > _MOVES_WITHOUT_GAIN:
            return None
        gains = {}
        for move in attempt.legal_moves:
            after = view(game, play(game, board, move)[0])
            if _shape(after) not in self._met:
                gains[move] = 0.5 if move == DRAW else _score(after) - score
        return max(gains, key=gains.__getitem__, default=None)


def _shape(board: Board) -> object:
    """No rule tells columns apart, or cells. The stock's size stands for the waste."""
    return frozenset(board.tableau), frozenset(board.cells), board.foundations, len(board.stock)


def _score(board: Board) -> int:
    """Cards home, less those that are out of play or lie on one that must go home sooner."""
    steps = [
        [board.steps_from_home(card) for card in column if card != FACE_DOWN]
        for column in board.tableau
    ]
    blocked = sum(under < over for column in steps for under, over in combinations(column, 2))
    waiting = len(board.stock + board.waste) + 2 * len(board.reserve) + sum(map(bool, board.cells))
    return 10 * board.cards_home - 10 * sum(board.face_down) - 3 * waiting - blocked
