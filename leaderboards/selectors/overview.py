"""The head of a leaderboard and one player's place on it, in the one query of the home page."""

from typing import NamedTuple

from common import sql
from leaderboards.standings import LeaderboardKey

_SHOWN = """SELECT player_id, score, achieved_at FROM leaderboards_entry
    WHERE leaderboard_id = (SELECT id FROM board)
        AND player_id NOT IN (SELECT player_id FROM leaderboards_recount)"""
_BUCKETS = "leaderboards_bucket WHERE leaderboard_id = (SELECT id FROM board)"
# The buckets still count the entries of players in a recount, which are not shown.
# A rank is 1, plus the sizes of the better buckets, plus the better entries in its own bucket.
_HEAD = f"""
    WITH board AS (
        SELECT id FROM leaderboards_leaderboard
        WHERE game = %(game)s AND period = %(period)s AND metric = %(metric)s
            AND league = %(league)s
    ), left_out AS (
        SELECT (
            SELECT score FROM leaderboards_entry
            WHERE leaderboard_id = (SELECT id FROM board) AND player_id = recount.player_id
        ) AS score FROM leaderboards_recount AS recount
    ), listed AS (
        SELECT *, (SELECT max(floor) FROM {_BUCKETS} AND floor <= score) AS own_floor FROM (
            SELECT * FROM ({_SHOWN} ORDER BY score, achieved_at, player_id LIMIT %(most)s) AS best
            UNION {_SHOWN} AND player_id = %(player)s
        ) AS entry
    )
    SELECT player.id, name, score,
        1 + (SELECT coalesce(sum(size), 0) FROM {_BUCKETS} AND floor < own_floor) + (
            SELECT count(*) FROM leaderboards_entry WHERE leaderboard_id = (SELECT id FROM board)
                AND score >= own_floor AND score < listed.score
        ) - (SELECT count(*) FROM left_out WHERE score < listed.score),
        (SELECT sum(size) FROM {_BUCKETS}) - (SELECT count(score) FROM left_out)
    FROM listed JOIN accounts_player AS player ON player.id = player_id
    ORDER BY score, achieved_at, player.id"""


class Placed(NamedTuple):
    player_id: str
    name: str
    score: int
    rank: int
    among: int


def head_of(key: LeaderboardKey, most: int, player_id: str | None) -> list[Placed]:
    """Its first rows, and the player's if that is further down."""
    values = {**key._asdict(), "most": most, "player": player_id}
    return [Placed(*row) for row in sql.select(_HEAD, values)]
