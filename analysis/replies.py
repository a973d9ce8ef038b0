"""Hints and reviews, as the API gives them. Each raises NeedsSearch while it lacks a finding."""

from itertools import pairwise
from typing import Literal, TypedDict

from analysis.causes import Cause, cause_of_loss, unseen_before
from analysis.selectors import Aim, Analysis, TurningPoint
from faceup_solver.verdict import Verdict
from games.models import Attempt

_STRETCHES = 10
_SHORTEST_STRETCH = 5
_BY_CAUSE = {
    Cause.MISTAKE: "Move {} lost the game.",
    Cause.HIDDEN_CARD: "At move {} the game was lost to a card out of sight.",
    Cause.UNKNOWN: (
        "The game was lost at move {}. The solver cannot tell whether a card out of sight was why."
    ),
}


class PendingJson(TypedDict):
    status: Literal["pending"]
    retry_after: int
    """Seconds until the same call is worth making again."""


class HintJson(TypedDict):
    verdict: Verdict
    move: str | None
    """If winnable: a move on a winning line."""
    undo_to: int | None
    """If unwinnable: undo until `moves` is this, the last position known to be winnable."""
    version: int
    """The attempt's version that the hint is for."""


def hint_json(attempt: Attempt, analysis: Analysis) -> HintJson:
    verdict, line = analysis.verdict(attempt.moves), analysis.known_win(attempt.moves)
    is_lost = verdict is Verdict.UNWINNABLE
    return {
        "verdict": verdict,
        "move": str(line[0]) if line else None,
        "undo_to": analysis.turning_point().winnable_until if is_lost else None,
        "version": attempt.version,
    }


class StretchJson(TypedDict):
    first: int
    """A move's number, from 1."""
    last: int
    extra: int
    """How much longer these moves made the best game that the solver can find."""


class ReviewJson(TypedDict):
    summary: str
    """The finding, as a sentence."""
    moves: int
    par: int | None
    over_par: int | None
    """For a win. Negative if it beat par."""
    verdict: Verdict
    """Of the last position."""
    winnable_until: int | None
    """A win is known after this many moves."""
    lost_at: int | None
    """The game is proven lost after this many moves."""
    losing_move: str | None
    """Given if `lost_at` is one more than `winnable_until`."""
    cause: Cause | None
    """Given with `losing_move`. With `hidden_card`, it would have kept the win had the cards that
    were yet to be shown lain otherwise."""
    winning_line: list[str] | None
    """A win from `winnable_until`. Null for a won game."""
    stretches: list[StretchJson]


def review_json(attempt: Attempt) -> ReviewJson:
    analysis, par = Analysis(attempt), attempt.deal.par
    point = safe, lost = analysis.turning_point()
    verdict = Verdict.UNKNOWN if lost is None else Verdict.UNWINNABLE
    if safe == attempt.moves:
        verdict = Verdict.WINNABLE
    stretches = _stretches(analysis, safe or 0)
    rescue = [] if safe is None else [str(move) for move in analysis.known_win(safe) or ()]
    is_won = analysis.boards[-1].is_won
    losing_move = cause = None
    if safe is not None and lost == safe + 1:
        losing_move = str(analysis.line[safe])
        unseen = unseen_before(analysis.game, analysis.boards[0], analysis.actions, safe + 1)
        cause = cause_of_loss(analysis.game, analysis.boards[safe], analysis.line[safe], unseen)
    return {
        "moves": attempt.moves,
        "par": par,
        "over_par": attempt.moves - par if is_won and par is not None else None,
        "verdict": verdict,
        "winnable_until": safe,
        "lost_at": lost,
        "losing_move": losing_move,
        "cause": cause,
        "winning_line": rescue or None,
        "stretches": stretches,
        "summary": "The game was won." if is_won else _summary(point, attempt.moves, cause),
    }


def _summary(point: TurningPoint, moves: int, cause: Cause | None) -> str:
    match point:
        case (_, 0):
            return "This deal could never be won."
        case (None, None):
            return "The solver could not tell whether this game could be won."
        case (None, lost):
            return f"The game was lost by move {lost}, and perhaps from the deal."
        case (safe, None) if safe == moves:
            return "The game could still be won where it stopped."
        case (safe, None):
            return f"The game could be won after move {safe}. Beyond that, the solver cannot tell."
        case (int(safe), lost) if lost != safe + 1:
            return f"The game was lost between moves {safe + 1} and {lost}."
    return _BY_CAUSE[cause or Cause.MISTAKE].format(point.lost_at)


def _stretches(analysis: Analysis, end: int) -> list[StretchJson]:
    """For each stretch of the winnable part, how much longer it made the best known game."""
    if not end:
        return []
    marks = [*range(0, end, max(_SHORTEST_STRETCH, -(-end // _STRETCHES))), end]
    for mark in marks:
        if not analysis.boards[mark].is_won:
            analysis.verdict(mark, Aim.SHORTEN)
    totals: list[int] = []
    for mark in reversed(marks):
        # From any mark, one way to win is to play on to the next, as the player did.
        options = totals[:1]
        if (win := analysis.known_win(mark)) is not None:
            options.append(mark + len(win))
        totals.insert(0, min(options))
    return [
        {"first": start + 1, "last": stop, "extra": after - before}
        for (start, before), (stop, after) in pairwise(zip(marks, totals, strict=True))
    ]


EXAMPLE_HINT: HintJson = {
    "verdict": Verdict.WINNABLE,
    "move": "8S-5",
    "undo_to": None,
    "version": 14,
}
EXAMPLE_REVIEW: ReviewJson = {
    "summary": "Move 9 lost the game.",
    "moves": 14,
    "par": 98,
    "over_par": None,
    "verdict": Verdict.UNWINNABLE,
    "winnable_until": 8,
    "lost_at": 9,
    "losing_move": "8S-5",
    "cause": Cause.MISTAKE,
    "winning_line": ["draw", "AS-F", "…"],
    "stretches": [{"first": 1, "last": 5, "extra": 0}, {"first": 6, "last": 8, "extra": 2}],
}
