"""Looks for a proof of a loss in ever more faithful relaxed games."""

from functools import cached_property

from faceup_engine.board import Board
from faceup_engine.game import Game
from faceup_solver.budget import Budget
from faceup_solver.encoding import DECK_SIZE, Array
from faceup_solver.relaxation import Outcome, Relaxation, allows_sifting, allows_wild_cards

# How many of the talon's first cards are not wild. A loss is often plain from a few of them, while
# the ways to play the rest run into millions.
_TAME_CARDS = (0, 3, 6, 9, 12, 15, 18)
_MOST_WITH_WILD_CARDS = 200_000  # positions, in all


class Proof:
    def __init__(self, game: Game, board: Board, budget: Budget) -> None:
        self._game, self._board, self._budget = game, board, budget
        talon_size = len(board.stock + board.waste) if allows_wild_cards(game) else 0
        self._tame = [count for count in _TAME_CARDS if count < talon_size]
        self._rough: Relaxation | None = None
        self._rough_positions = 0
        self.can_sift = False

    @cached_property
    def relaxation(self) -> Relaxation:
        """The one with no wild card."""
        return Relaxation(self._game, self._board, DECK_SIZE)

    def search(self, allowance: float) -> Outcome:
        """Goes on for about so much of the budget."""
        left_after = max(self._budget.left - allowance, 0)
        while self._tame and self._budget.left > left_after:
            self._rough = self._rough or Relaxation(self._game, self._board, self._tame[0])
            self._rough_positions += self._advance(self._rough)
            if self._rough.outcome is Outcome.LOST:
                return Outcome.LOST
            if self._rough_positions > _MOST_WITH_WILD_CARDS:
                self._rough, self._tame = None, []
            elif self._rough.outcome is not Outcome.SEARCHING:
                self._rough, self._tame = None, self._tame[1:]
        while self.relaxation.outcome is Outcome.SEARCHING and self._budget.left > left_after:
            self._advance(self.relaxation)
        self.can_sift = self.relaxation.outcome is Outcome.WON and allows_sifting(self._game)
        return self.relaxation.outcome

    def sift(self, steps: Array, places: Array) -> int:
        """For a beam, whose best-looking steps would otherwise often be lost ones."""
        kept, searched = self.relaxation.sift(steps, places, self._budget.positions_left)
        self._budget.positions_used += searched
        return kept

    def _advance(self, relaxation: Relaxation) -> int:
        searched = relaxation.advance(self._budget.positions_left)
        self._budget.positions_used += searched
        return searched
