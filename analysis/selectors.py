"""What is already known of positions. Nothing here searches: it says which search is missing."""

import hashlib
from enum import StrEnum
from typing import NamedTuple

from analysis.models import Finding, Plan
from faceup_engine.board import Board
from faceup_engine.game import Game
from faceup_engine.notation import Move, parse_line
from faceup_engine.rules import boards_along
from faceup_solver.verdict import Verdict
from games.models import Attempt
from games.selectors import actions_up_to, line_after

# Near the edge of what can be decided, one undecided position tends to follow another.
_MOST_UNDECIDED = 3


class Aim(StrEnum):
    DECIDE = "decide"
    SHORTEN = "shorten"
    GUESS = "guess"  # decide, briefly, a position whose face-down cards were shuffled


class Search(NamedTuple):
    game: Game
    board: Board
    aim: Aim

    @property
    def key(self) -> str:
        return hashlib.sha256(f"{self.game.slug} {self.aim} {self.board}".encode()).hexdigest()


class NeedsSearch(Exception):
    def __init__(self, search: Search) -> None:
        self.search = search


def found(search: Search) -> Finding | None:
    return Finding.objects.filter(key=search.key).first()


def finding_of(search: Search) -> Finding:
    finding = found(search)
    if finding is None:
        raise NeedsSearch(search)
    return finding


class TurningPoint(NamedTuple):
    """In moves of the line. Whatever lies between the two is undecided."""

    winnable_until: int | None
    lost_at: int | None


class Analysis:
    """An attempt's line, and the winning lines that are known to leave from it."""

    def __init__(self, attempt: Attempt) -> None:
        self.game = attempt.deal.rules
        self.actions = actions_up_to(attempt, attempt.version)
        self.line = parse_line(" ".join(line_after(self.actions)))
        self.boards = boards_along(self.game, attempt.deal.start, self.line)
        self._moves_to = {board: moves for moves, board in enumerate(self.boards)}
        self._shortest_wins: dict[Board, list[Move]] = {}
        if self.boards[-1].is_won:
            self._note_win(self.boards[-1], [])
        if attempt.deal.solution:
            self._note_win(self.boards[0], parse_line(attempt.deal.solution))
        if plan := Plan.objects.filter(attempt=attempt).first():
            self._note_win(Board.from_json(plan.board), parse_line(plan.line))

    def known_win(self, moves: int) -> list[Move] | None:
        return self._shortest_wins.get(self.boards[moves])

    def verdict(self, moves: int, aim: Aim = Aim.DECIDE) -> Verdict:
        if aim is Aim.DECIDE and self.known_win(moves) is not None:
            return Verdict.WINNABLE
        search = Search(self.game, self.boards[moves], aim)
        finding = finding_of(search)
        if finding.verdict == Verdict.WINNABLE:
            self._note_win(search.board, parse_line(finding.line))
        return Verdict(finding.verdict)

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

    def _last_winnable(self) -> int:
        return max((self._moves_to[board] for board in self._shortest_wins), default=-1)

    def _note_win(self, start: Board, line: list[Move]) -> None:
        """Keeps the shorter winning line, so that following hints cannot go round in a loop."""
        for made, board in enumerate(boards_along(self.game, start, line)):
            if board in self._moves_to:
                rest = line[made:]
                self._shortest_wins[board] = min(
                    self._shortest_wins.get(board, rest), rest, key=len
                )
