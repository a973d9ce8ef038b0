"""The order of a tournament's entrants, and the points that a season's rounds give."""

from collections.abc import Iterable

# More than 200 games' milliseconds or moves can add up to.
_ONE_WIN = 2**40


def score_of(wins: int, spent_on_wins: int, home: int) -> int:
    """One number that an index can sort, the lowest first.

    Most wins, and then the least time or fewest moves. With no win, most cards home.
    """
    return spent_on_wins - (wins + 1) * _ONE_WIN if wins else -home


def points_for(rank: int, played: int) -> int:
    """For that rank in a round, among that many who played it."""
    return 100 * (played - rank + 1) // played


def best_total(points: Iterable[int], counted: int | None) -> int:
    return sum(sorted(points, reverse=True)[:counted])
