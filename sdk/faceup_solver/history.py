"""A game so far, and what searches have shown of the positions along its line."""

import copy
from collections.abc import Iterable
from typing import NamedTuple

from faceup_engine.board import Board
from faceup_engine.game import Game
from faceup_engine.notation import Action, Move
from faceup_engine.replay import replay
from faceup_engine.rules import boards_along
from faceup_solver.findings import Aim, Find, Search
from faceup_solver.verdict import Verdict

# Near the edge of what can be decided, one undecided position tends to follow another.
_MOST_UNDECIDED = 3


class TurningPoint(NamedTuple):
    """In moves of the line. Whatever lies between the two is undecided."""

    winnable_until: int | None
    lost_at: int | None


class History:
    """The line that the actions leave, and the winning lines that are known to leave from it."""

    def __init__(self, game: Game, start: Board, actions: Iterable[Action], find: Find) -> None:
        self.game, self.actions, self.find = game, list(actions), find
        played = replay(game, start, self.actions)
        self.line, self.boards = played.line, played.boards
        self._moves_to = {board: moves for moves, board in enumerate(self.boards)}
        self._shortest_wins: dict[Board, list[Move]] = {}
        if self.boards[-1].is_won:
            self.note_win(self.boards[-1], [])

    def copy(self) -> "History":
        """What the copy learns is not added to this one."""
        other = copy.copy(self)
        other._shortest_wins = self._shortest_wins.copy()
        return other

    def known_win(self, moves: int) -> list[Move] | None:
        return self._shortest_wins.get(self.boards[moves])

    def verdict(self, moves: int, aim: Aim = Aim.DECIDE) -> Verdict:
        if aim is Aim.DECIDE and self.known_win(moves) is not None:
            return Verdict.WINNABLE
        search = Search(self.game, self.boards[moves], aim)
        verdict, line = self.find(search)
        if verdict is Verdict.WINNABLE:
            self.note_win(search.board, line)
        return verdict

    def turning_point(self) -> TurningPoint:
        """A binary search: once a position is lost, every later one is lost too."""
        end = len(self.boards)
        lost, undecided = end, list[int]()
        while len(undecided) <= _MOST_UNDECIDED:
            safe = self._last_winnable()
            edges = [safe, *sorted(each for each in undecided if safe < each < lost), lost]
            gap = range(edges[0] + 1, edges[1]) or range(edges[-2] + 1, edges[-1])
            if not gap:
                break
            # The last position first: if it can be won, so can they all.
            probe = end - 1 if end - 1 in gap else gap[len(gap) // 2]
            verdict = self.verdict(probe)
            if verdict is Verdict.UNWINNABLE:
                lost = probe
            elif verdict is Verdict.UNKNOWN:
                undecided.append(probe)
        safe = self._last_winnable()
        return TurningPoint(None if safe < 0 else safe, None if lost == end else lost)

    def note_win(self, start: Board, line: list[Move]) -> None:
        """Keeps the shorter winning line, so that following hints cannot go round in a loop."""
        for made, board in enumerate(boards_along(self.game, start, line)):
            if board in self._moves_to:
                rest = line[made:]
                self._shortest_wins[board] = min(
                    self._shortest_wins.get(board, rest), rest, key=len
                )

    def _last_winnable(self) -> int:
        return max((self._moves_to[board] for board in self._shortest_wins), default=-1)
