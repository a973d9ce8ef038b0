"""Scores, points, and the buckets that make a rank cheap to find."""

from enum import StrEnum

from faceup_engine.cards import DECK

FULL_POINTS = 1000
HALF_POINTS_MS = 5 * 60 * 1000
_BUCKET_BITS = 7


class Metric(StrEnum):
    TIME = "time"
    MOVES = "moves"


def points_for(metric: Metric, score: int) -> int:
    """Depends on no other player's result, so a win is final the moment it is tallied."""
    if metric is Metric.TIME:
        return max(1, FULL_POINTS * HALF_POINTS_MS // (HALF_POINTS_MS + score))
    return max(1, FULL_POINTS * len(DECK) // score)


def bucket_floor(score: int) -> int:
    """Rounds down to a few significant bits: a bucket is under 2% wide at any scale."""
    dropped = max(0, abs(score).bit_length() - _BUCKET_BITS)
    return score >> dropped << dropped
