"""Who has played one daily: a club's members, or else the site's fastest people."""

from datetime import date
from typing import NamedTuple

from accounts.models import Player
from clubs.selectors import ClubSummary
from clubs.today import DailyResult, day_in
from faceup_engine.game import Game
from games.models import League, Status
from leaderboards.scoring import Metric
from leaderboards.selectors.ranks import LeaderboardReader
from leaderboards.standings import LeaderboardKey

_MOST_ROWS = 5


class Turnout(NamedTuple):
    rows: list[DailyResult]  # the first few, and the viewer's own
    own: DailyResult | None
    among: int
    club: ClubSummary | None = None
    club_size: int = 0

    @property
    def has_others(self) -> bool:
        return self.among > bool(self.own)


def who_played(game: Game, day: date, player: Player | None, club: ClubSummary | None) -> Turnout:
    """Only a club is told who tried and did not win. A club of one gets the site's list."""
    if player and club and (in_club := day_in(club.id, day, League.HUMANS)).size > 1:
        results = in_club.played.get(game, [])
        own = next((row for row in results if row.player_id == player.pk), None)
        return Turnout(_with(own, results[:_MOST_ROWS]), own, len(results), club, in_club.size)
    return _on_the_site(game, day, player)


def _on_the_site(game: Game, day: date, player: Player | None) -> Turnout:
    board = LeaderboardReader(
        LeaderboardKey(game.slug, day.isoformat(), Metric.TIME, League.HUMANS)
    )
    entries = board.page(0, _MOST_ROWS)
    is_whole = len(entries) < _MOST_ROWS
    is_listed = player and any(each.player.id == player.pk for each in entries)
    if player and not (is_whole or is_listed) and (lower := board.entry_of(player)):
        entries.append(lower)
    rows = [
        DailyResult(each.player.id, each.player.name, Status.WON, each.rank, each.score)
        for each in entries
    ]
    own = next((row for row in rows if player and row.player_id == player.pk), None)
    return Turnout(rows, own, len(rows) if is_whole else board.count())


def _with(own: DailyResult | None, rows: list[DailyResult]) -> list[DailyResult]:
    return [*rows, own] if own and own not in rows else rows
