"""How the others did at a daily. It names only those whom the leaderboards name."""

from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

from clubs.standings import Place, places_of
from games.models import Attempt, League, Status
from leaderboards.scoring import Metric
from leaderboards.selectors.ranks import LeaderboardReader, RankedEntry
from leaderboards.standings import LeaderboardKey
from pages import charts
from pages.times import time_labels

MOST_ROWS = 5
MOST_WITHOUT_CHART = 20
_MOST_COUNTED = 200
_MOST_CLUBS = 2


class Rank(NamedTuple):
    own: RankedEntry | None
    among: int

    @property
    def others(self) -> int:
        return self.among - bool(self.own)


class Others(NamedTuple):
    played: int | None  # None if they are too many to count for each sheet
    by_time: Rank
    by_moves: Rank
    key: LeaderboardKey  # the leaderboard that the rest are from
    rows: list[RankedEntry]
    histogram: charts.Histogram | None
    places: list[Place]

    @property
    def times(self) -> list[int]:
        return [row.score for row in self.rows] if self.key.metric == Metric.TIME else []

    @property
    def timed_rows(self) -> list[tuple[RankedEntry, str | None]]:
        labels = time_labels(self.times)
        return [(row, labels.get(row.score)) for row in self.rows]

    @property
    def query(self) -> str:
        """Picks that leaderboard on a page."""
        _, period, metric, league = self.key
        return urlencode({"period": period, "by": metric, "league": league})


def others_at(attempt: Attempt, day: date, league: League) -> Others:
    times, moves = (
        LeaderboardReader(LeaderboardKey(attempt.deal.game, day.isoformat(), metric, league))
        for metric in (Metric.TIME, Metric.MOVES)
    )
    by_time, by_moves = (
        Rank(each.entry_of(attempt.player), each.count()) for each in (times, moves)
    )
    is_later_win = attempt.status == Status.WON and not attempt.first
    shown, rank = (times, by_time) if by_time.others and not is_later_win else (moves, by_moves)
    histogram = None
    if rank.among > MOST_WITHOUT_CHART:
        histogram = charts.histogram(shown.histogram(), rank.own.rank if rank.own else None)
    places = places_of(attempt.player, shown.key) if rank.own and not attempt.is_held else []
    played = _played(attempt, league)
    return Others(
        played=max(played, by_moves.others) if played < _MOST_COUNTED else None,
        by_time=by_time,
        by_moves=by_moves,
        key=shown.key,
        rows=_rows(shown, rank.own, 2 if histogram else MOST_ROWS) if rank.others else [],
        histogram=histogram,
        places=[place for place in places if place.among > 1][:_MOST_CLUBS],
    )


def _rows(leaderboard: LeaderboardReader, own: RankedEntry | None, size: int) -> list[RankedEntry]:
    """The leaders. The player takes the last row if they are not among them."""
    rows = leaderboard.page(0, size)
    return rows if own is None or own in rows else [*rows[: size - 1], own]


def _played(attempt: Attempt, league: League) -> int:
    """A held win is counted like any other try, so no hold shows."""
    shown = {"player__hidden": False, "player__deleted_at": None}
    tries = Attempt.objects.filter(
        deal=attempt.deal_id, first=True, player__bot=league is League.BOTS, **shown
    )
    return tries.exclude(player=attempt.player_id)[:_MOST_COUNTED].count()
