"""Leaderboards, streaks and statistics, as the API and the pages give them."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Annotated, Any, NotRequired, TypedDict

from django.http import HttpRequest

from accounts.models import Player
from accounts.profile import in_profile
from accounts.replies import EXAMPLE_PLAYER, PlayerJson, player_json
from common.http.paging import page_json
from faceup_engine.variants import GAMES
from games import calendar
from leaderboards.scoring import Metric, points_for
from leaderboards.selectors.ranks import LeaderboardReader, RankedEntry, Ranking
from leaderboards.selectors.statistics import Totals, totals
from leaderboards.selectors.streaks import streaks

_A_MILLISECOND = timedelta(milliseconds=1)


class LeaderboardRowJson(TypedDict):
    rank: int
    """Equal scores share one: 1, 2, 2, 4."""
    player: PlayerJson
    points: int
    moves: NotRequired[int]
    """On a day's leaderboard."""
    undos: NotRequired[int]
    """On a day's leaderboard."""
    elapsed_ms: NotRequired[int]
    """On a day's leaderboard."""
    replay: NotRequired[str | None]
    """On a day's leaderboard. Null until it is final."""


def row_json(leaderboard: Ranking, ranked: RankedEntry) -> LeaderboardRowJson:
    rank, score, player, win = ranked.rank, ranked.score, player_json(ranked.player), ranked.win
    if win is None:
        return {"rank": rank, "player": player, "points": -score}
    is_final = leaderboard.read_at >= calendar.final_at(win.date)
    return {
        "rank": rank,
        "player": player,
        "moves": win.moves,
        "undos": win.undos,
        "elapsed_ms": win.elapsed_ms,
        "replay": win.replay_id if is_final else None,
        "points": points_for(Metric(leaderboard.key.metric), score),
    }


def rows_json(leaderboard: Ranking, offset: int, limit: int) -> list[LeaderboardRowJson]:
    return [row_json(leaderboard, ranked) for ranked in leaderboard.page(offset, limit)]


def own_row_json(leaderboard: Ranking, player: Player | None) -> LeaderboardRowJson | None:
    ranked = leaderboard.entry_of(player) if player else None
    return row_json(leaderboard, ranked) if ranked else None


class LeaderboardJson(TypedDict):
    period: str
    count: int
    next: str | None
    """The next page's URL."""
    me: LeaderboardRowJson | None
    results: list[LeaderboardRowJson]


def leaderboard_json(
    request: HttpRequest,
    query: Mapping[str, Any],
    leaderboard: Ranking,
    viewer: Player | None,
) -> LeaderboardJson:
    count, rows = leaderboard.count(), rows_json(leaderboard, query["offset"], query["limit"])
    page = page_json(request, query, count, rows)
    return {"period": leaderboard.key.period, **page, "me": own_row_json(leaderboard, viewer)}


BarJson = TypedDict("BarJson", {"from": Annotated[int, "Its lowest score."], "count": int})


def bars_json(leaderboard: LeaderboardReader) -> list[BarJson]:
    return [{"from": lowest, "count": count} for lowest, count in leaderboard.histogram().items()]


class StatisticsJson(TypedDict):
    played: int
    won: int
    dailies_won: int
    win_rate: float | None
    """Of your first game on each deal, leaving out wins with help."""
    fewest_moves: int | None
    """Of your first game on each deal, leaving out wins with help."""
    best_time_ms: int | None
    """Of your first game on each deal, leaving out wins with help or a pause."""


def statistics_json(player: Player, game: str, now: datetime) -> StatisticsJson:
    return _statistics_json(totals(player, now).get(game, Totals()))


def _statistics_json(own: Totals) -> StatisticsJson:
    return {
        "played": own.played,
        "won": own.won,
        "dailies_won": own.dailies_won,
        "fewest_moves": own.fewest_moves,
        "win_rate": round(own.fair_wins / own.fair_tries, 3) if own.fair_tries else None,
        "best_time_ms": None if own.best_time is None else own.best_time // _A_MILLISECOND,
    }


class StreakJson(TypedDict):
    current: int
    """Days won. One missed day in seven does not break it, or add to it."""
    best: int


def streaks_json(player: Player, now: datetime) -> dict[str, StreakJson]:
    runs = streaks(player, calendar.day_at(now))
    return {game: {"current": run.current, "best": run.best} for game, run in runs.items()}


class _Achievements(TypedDict):
    streaks: dict[str, StreakJson]
    """By game, and under `all`."""
    statistics: dict[str, StatisticsJson]
    """By game."""


@in_profile
def achievements_json(player: Player, now: datetime) -> _Achievements:
    by_game = totals(player, now)
    return {
        "streaks": streaks_json(player, now),
        "statistics": {game: _statistics_json(by_game.get(game, Totals())) for game in GAMES},
    }


EXAMPLE_LEADERBOARD: LeaderboardJson = {
    "period": "2026-12-25",
    "count": 1,
    "next": None,
    "me": None,
    "results": [
        {
            "rank": 1,
            "player": EXAMPLE_PLAYER,
            "moves": 104,
            "undos": 0,
            "elapsed_ms": 100_000,
            "replay": None,
            "points": 750,
        }
    ],
}
