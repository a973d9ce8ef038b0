"""Many leaderboards at a glance, in one query for all games.

They are in SQL because the home page runs them, and as querysets they take milliseconds to build.
"""

from datetime import date
from typing import Any, NamedTuple

from accounts.models import Player
from common import sql
from faceup_engine.variants import GAMES
from games.models import League
from leaderboards.scoring import Metric
from leaderboards.selectors.left_out import scores_left_out

# Naming the games lets the database use its index.
_TIME_LEADERBOARDS = f"""
    SELECT id, game FROM leaderboards_leaderboard
    WHERE game IN ({sql.placeholders([*GAMES])})
        AND period = %s AND metric = %s AND league = %s"""
_SHOWN_ENTRIES = """leaderboards_entry WHERE leaderboard_id = board.id
    AND player_id NOT IN (SELECT player_id FROM leaderboards_recount)"""
_LEADS = f"""
    SELECT game, board.id, player.id, player.name, fastest.score,
        (SELECT sum(size) FROM leaderboards_bucket WHERE leaderboard_id = board.id)
    FROM ({_TIME_LEADERBOARDS}) AS board
    JOIN leaderboards_entry AS fastest ON fastest.id = (
        SELECT id FROM {_SHOWN_ENTRIES} ORDER BY score, achieved_at, player_id LIMIT 1
    )
    JOIN accounts_player AS player ON player.id = fastest.player_id"""
# A rank is 1, plus the sizes of the better buckets, plus the better entries in its own bucket.
_OWN_ENTRIES = f"""
    SELECT game, board.id, own.score, own_bucket.floor, 1 + (
        SELECT coalesce(sum(size), 0) FROM leaderboards_bucket
        WHERE leaderboard_id = board.id AND floor < own_bucket.floor
    ) + (
        SELECT count(*) FROM {_SHOWN_ENTRIES} AND score >= own_bucket.floor AND score < own.score
    )
    FROM ({_TIME_LEADERBOARDS}) AS board
    JOIN leaderboards_entry AS own ON own.id = (
        SELECT id FROM {_SHOWN_ENTRIES} AND player_id = %s
    )
    JOIN leaderboards_bucket AS own_bucket ON own_bucket.id = (
        SELECT id FROM leaderboards_bucket WHERE leaderboard_id = board.id AND floor <= own.score
        ORDER BY floor DESC LIMIT 1
    )"""


class Lead(NamedTuple):
    player_id: str
    name: str
    elapsed_ms: int
    among: int


class OwnEntry(NamedTuple):
    leaderboard_id: int
    score: int
    rank: int


def leads_on(day: date) -> dict[str, Lead]:
    """The fastest person in each game that anybody has a time in."""
    rows = _select(_LEADS, day.isoformat())
    left_out = scores_left_out([pk for _, pk, *_ in rows]) if rows else {}
    return {
        game: Lead(player_id, name, score, total - len(left_out[pk]))
        for game, pk, player_id, name, score, total in rows
    }


def entries_of(player: Player, period: str) -> dict[str, OwnEntry]:
    """By game, on the humans' leaderboards of times."""
    rows = _select(_OWN_ENTRIES, period, player.pk)
    left_out = scores_left_out([pk for _, pk, *_ in rows]) if rows else {}
    return {
        game: OwnEntry(pk, score, rank - sum(each < floor for each in left_out[pk]))
        for game, pk, score, floor, rank in rows
    }


def _select(query: str, period: str, *values: str) -> list[Any]:
    return sql.select(query, [*GAMES, period, Metric.TIME, League.HUMANS, *values])
