"""From a player's wins to their place on each board. Tallies and rebuilds share this."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple

from leaderboards.models import Win
from leaderboards.periods import Span, period_around
from leaderboards.scoring import Metric, points_for


class BoardKey(NamedTuple):
    game: str
    period: str
    metric: str
    league: str


class Standing(NamedTuple):
    score: int
    achieved_at: datetime
    win_id: str | None


def standings_from(wins: Iterable[Win]) -> dict[BoardKey, Standing]:
    best: dict[tuple[str, date, Metric, str], Standing] = {}
    for win in wins:
        scores = {Metric.MOVES: win.moves} | ({Metric.TIME: win.elapsed_ms} if win.first else {})
        for metric, score in scores.items():
            standing = Standing(score, win.won_at, win.pk)
            slot = (win.game, win.date, metric, win.league)
            best[slot] = min(best.get(slot, standing), standing)

    standings: dict[BoardKey, Standing] = {}
    for (game, day, metric, league), standing in best.items():
        standings[BoardKey(game, day.isoformat(), metric, league)] = standing
        for span in (Span.WEEK, Span.MONTH, Span.ALL):
            key = BoardKey(game, period_around(day, span).name, metric, league)
            so_far = standings.get(key, Standing(0, standing.achieved_at, None))
            standings[key] = Standing(
                so_far.score - points_for(metric, standing.score),
                max(so_far.achieved_at, standing.achieved_at),
                None,
            )
    return standings
