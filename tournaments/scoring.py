"""The order of entrants, as one number that an index can sort. Lower is better."""

# More than 200 games' milliseconds or moves can add up to.
_ONE_WIN = 2**40


def score_of(wins: int, spent_on_wins: int, home: int) -> int:
    """Most wins, and then the least time or fewest moves. With no win, most cards home."""
    return spent_on_wins - (wins + 1) * _ONE_WIN if wins else -home
