"""The reference bot: it solves the cards that it is shown, and explores for any that it is not."""

import time

from faceup_client.replies import Attempt
from faceup_engine.board import Board
from faceup_engine.dealing import deal
from faceup_engine.game import Game
from faceup_engine.notation import Action, Move, Rewind
from faceup_engine.variants import GAMES
from faceup_lab.explorer import Explorer
from faceup_solver.process import solve_in_child
from faceup_solver.verdict import CERTIFYING_POSITIONS, Verdict

_CPU_SECONDS = 2
# The first repeats the search that certifies a deal, so it wins any daily or race from the start.
# The second is for a deal that an earlier release certified by another search.
_POSITIONS_FROM_THE_START = (CERTIFYING_POSITIONS, 20_000_000)


class CannotPlay(Exception):
    pass


def require_known(game: str) -> None:
    if game not in GAMES:
        raise CannotPlay(f"this version of faceup cannot play {game}")


class SolverBot:
    def __init__(self, shorten_s: float = 0, delay_s: float = 0) -> None:
        self._shorten_s, self._delay_s = shorten_s, delay_s
        self._plan: list[str] = []
        self._plan_is_for = ("", 0)
        self._explorer: Explorer | None = None

    def warm_up(self, game: str) -> None:
        """Loads the compiled solver, which should not happen on the clock."""
        solve_in_child(GAMES[game], deal(GAMES[game], "1"), 0.01)

    def __call__(self, attempt: Attempt) -> list[str]:
        if attempt.id != self._plan_is_for[0]:
            self._explorer = None
        is_expected = self._plan_is_for == (attempt.id, attempt.version)
        if not (is_expected and self._plan):
            game, board = GAMES[attempt.game], Board.from_json(vars(attempt.board))
            if game.hides_cards:
                actions = self._explore(game, board, attempt, is_expected)
            else:
                actions = self._solve(game, board, is_start=not attempt.moves)
            self._plan = [str(action) for action in actions]
        count = 1 if self._delay_s else len(self._plan)
        moves, self._plan = self._plan[:count], self._plan[count:]
        self._plan_is_for = (attempt.id, attempt.version + count)
        time.sleep(self._delay_s)
        return moves

    def _explore(
        self, game: Game, seen: Board, attempt: Attempt, is_expected: bool
    ) -> list[Action]:
        explorer = self._explorer
        if not (explorer and is_expected):
            # It can place cards only along a line of its own.
            if explorer:
                explorer.note([Rewind.RESTART])
            if attempt.moves:
                return [Rewind.RESTART]
            explorer = self._explorer = explorer or Explorer(game, seen)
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
        if line := self._find_line(game, board, is_start):
            return [*line]
        # A resumed attempt may have been played into a corner.
        return [] if is_start else [Rewind.RESTART]

    def _find_line(self, game: Game, board: Board, is_start: bool) -> list[Move] | None:
        budget_s = self._shorten_s or _CPU_SECONDS
        solution = solve_in_child(game, board, budget_s, shortest=bool(self._shorten_s))
        for positions in _POSITIONS_FROM_THE_START:
            if is_start and solution.verdict is Verdict.UNKNOWN:
                solution = solve_in_child(game, board, positions=positions)
        return solution.line
