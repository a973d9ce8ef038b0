"""`solver` in a hidden game that allows no undo: it plays the odds on what it has seen."""

from faceup_client.replies import Attempt
from faceup_engine.dealing import deal
from faceup_engine.game import Game, Passes
from faceup_engine.knowledge import Knowledge
from faceup_engine.notation import Move
from faceup_solver.process import plan_in_child
from faceup_solver.verdict import PLANNING_POSITIONS


class NoUndoBot:
    """It must make every move of its games."""

    def __init__(self, game: Game) -> None:
        self._game, self._knowledge = game, Knowledge(game, deal(game, "1"))
        # With one pass every draw is a choice, and playouts for them all would take too long.
        self._positions = 0 if game.passes is Passes.ONE else PLANNING_POSITIONS
        self._sent: list[Move] = []
        plan_in_child(self._knowledge, 0)  # compiling should not happen on the clock

    def __call__(self, attempt: Attempt) -> list[str]:
        if attempt.version:
            self._knowledge.record(self._sent, attempt.board)
        else:
            self._knowledge = Knowledge(self._game, attempt.board)
        self._sent = plan_in_child(self._knowledge, self._positions)
        return [str(move) for move in self._sent]
