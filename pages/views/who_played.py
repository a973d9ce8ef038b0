"""Who has played one daily: a club's members, or else the site's fastest people."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from accounts.models import Player
from clubs.selectors import ClubSummary
from clubs.today import DailyResult, day_in
from faceup_engine.game import Game
from games.models import League, Status
from leaderboards.scoring import Metric
from leaderboards.selectors.overview import head_of
from leaderboards.standings import LeaderboardKey
from pages.times import time_labels

_MOST_ROWS = 5


class Turnout(NamedTuple):
    rows: list[DailyResult]  # the first few, and the viewer's own
    own: DailyResult | None
    among: int
    club: ClubSummary | None = None
    club_size: int = 0
    absent: Sequence[str] = ()  # if they are few

    @property
    def has_others(self) -> bool:
        return self.among > bool(self.own)

    @property
    def timed_rows(self) -> list[tuple[DailyResult, str | None]]:
        return with_times(self.rows)

    @property
    def own_time(self) -> str | None:
        return next((time for row, time in self.timed_rows if row == self.own), None)

    @property
    def best_time(self) -> str | None:
        return next((time for _, time in self.timed_rows), None)


def with_times(results: list[DailyResult]) -> list[tuple[DailyResult, str | None]]:
    """Each with its time as it reads among the others, if it is ranked."""
    times = time_labels(row.elapsed_ms for row in results if row.elapsed_ms is not None)
    return [(row, None if row.elapsed_ms is None else times[row.elapsed_ms]) for row in results]


def who_played(game: Game, day: date, player: Player | None, club: ClubSummary | None) -> Turnout:
    """Only a club is told who tried and did not win. A club of one gets the site's list."""
    me = player.pk if player else None
    if club and (in_club := day_in(club.id, day, League.HUMANS, [game.slug])).size > 1:
        results = in_club.played.get(game, [])
        rows = [row for at, row in enumerate(results) if at < _MOST_ROWS or row.player_id == me]
        absent = in_club.absent if len(in_club.absent) <= _MOST_ROWS else []
        return Turnout(rows, _own(rows, me), len(results), club, in_club.size, absent)
    key = LeaderboardKey(game.slug, day.isoformat(), Metric.TIME, League.HUMANS)
    head = head_of(key, _MOST_ROWS, me)
    rows = [DailyResult(pk, name, Status.WON, rank, ms) for pk, name, ms, rank, _ in head]
    return Turnout(rows, _own(rows, me), head[0].among if head else 0)


def _own(rows: list[DailyResult], player_id: str | None) -> DailyResult | None:
    return next((row for row in rows if row.player_id == player_id), None)
