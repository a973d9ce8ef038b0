"""The reference bot: it solves the cards that it is shown, and explores for any that it is not.

Its searches are counted in positions, so it plays the same on any machine.
"""

import math

from faceup_client.replies import Attempt
from faceup_engine.board import Board
from faceup_engine.game import Game
from faceup_engine.notation import Action, Move, Rewind
from faceup_engine.variants import GAMES
from faceup_lab.bots.explorer import Explorer
from faceup_solver.process import solve_in_child
from faceup_solver.verdict import CERTIFYING_POSITIONS, Verdict

# For a deal that is not certified, or that an earlier release certified by another search.
_LONGEST_SEARCH = 20_000_000


class SolverBot:
    def __init__(self, shorten_s: float = 0, positions: float = math.inf) -> None:
        """It resigns a game in which it has searched `positions`."""
        self._shorten_s, self._positions = shorten_s, positions
        self._expected = ("", 0)
        self._positions_left = positions
        self._explorer: Explorer | None = None

    def __call__(self, attempt: Attempt) -> list[str]:
        if attempt.id != self._expected[0]:
            self._explorer, self._positions_left = None, self._positions
        game, board = GAMES[attempt.game], Board.of(attempt.board)
        if game.hides_cards:
            actions = self._explore(game, board, attempt)
        else:
            actions = self._solve(game, board, is_start=not attempt.moves)
        self._expected = (attempt.id, attempt.version + len(actions))
        return [str(action) for action in actions]

    def _explore(self, game: Game, seen: Board, attempt: Attempt) -> list[Action]:
        explorer = self._explorer
        if not (explorer and self._expected == (attempt.id, attempt.version)):
            # The explorer can tell where cards began only if it made every move itself.
            if explorer:
                explorer.note([Rewind.RESTART])
            if attempt.moves:
                return [Rewind.RESTART]
            explorer = explorer or Explorer(game, seen, self._search)
            self._explorer = explorer
        explorer.observe(seen)
        actions: list[Action]
        if (board := explorer.position) is None:
            actions = explorer.next_actions()
        elif attempt.moves and self._shorten_s:
            actions = [Rewind.RESTART]
        else:
            actions = self._solve(game, board, is_start=not attempt.moves)
        explorer.note(actions)
        return actions

    def _solve(self, game: Game, board: Board, is_start: bool) -> list[Action]:
        line = None
        if self._shorten_s:
            line = solve_in_child(game, board, self._shorten_s, shortest=True).line
        if line := line or self._search(game, board, is_last_chance=is_start):
            return [*line]
        # A resumed attempt may have been played into a lost position.
        return [] if is_start else [Rewind.RESTART]

    def _search(self, game: Game, board: Board, is_last_chance: bool = False) -> list[Move] | None:
        """It begins with the search that certifies a deal, so it wins any daily or race."""
        for wanted in (CERTIFYING_POSITIONS, _LONGEST_SEARCH):
            if self._positions_left < CERTIFYING_POSITIONS:
                break
            found = solve_in_child(game, board, positions=int(min(wanted, self._positions_left)))
            self._positions_left -= found.positions
            if found.verdict is not Verdict.UNKNOWN or not is_last_chance:
                return found.line
        return None
