"""From a player's wins to their place on each leaderboard. Tallies and rebuilds share this."""

from collections.abc import Iterable
from datetime import date, datetime
from functools import cache
from typing import NamedTuple

from leaderboards.models import Win
from leaderboards.periods import Span, period_around
from leaderboards.scoring import Metric, points_for


class LeaderboardKey(NamedTuple):
    game: str
    period: str
    metric: str
    league: str


class Standing(NamedTuple):
    score: int
    achieved_at: datetime
    win_id: str | None


def leaderboards_of(win: Win, metric: Metric) -> list[LeaderboardKey]:
    """The day's leaderboard, and then those of its week, its month and all time."""
    return [LeaderboardKey(win.game, period, metric, win.league) for period in _periods(win.date)]


@cache
def _periods(day: date) -> list[str]:
    return [period_around(day, span).name for span in Span]


def add_win(standings: dict[LeaderboardKey, Standing], win: Win) -> None:
    """Needs only the win's own leaderboards. A day's wins must come in the order they were won."""
    scores = {Metric.MOVES: win.moves} | ({Metric.TIME: win.elapsed_ms} if win.first else {})
    for metric, score in scores.items():
        day, *longer = leaderboards_of(win, metric)
        best, standing = standings.get(day), Standing(score, win.won_at, win.pk)
        if best and best <= standing:
            continue
        standings[day] = standing
        gain = points_for(metric, score) - (points_for(metric, best.score) if best else 0)
        for key in longer:
            so_far = standings.get(key, Standing(0, win.won_at, None))
            achieved_at = max(so_far.achieved_at, win.won_at)
            standings[key] = Standing(so_far.score - gain, achieved_at, None)


def standings_from(wins: Iterable[Win]) -> dict[LeaderboardKey, Standing]:
    standings: dict[LeaderboardKey, Standing] = {}
    for win in sorted(wins, key=lambda win: win.won_at):
        add_win(standings, win)
    return standings
