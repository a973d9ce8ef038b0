"""The entries of players in a recount are not shown, but the buckets still count them."""

from collections import defaultdict
from collections.abc import Collection

from common import sql
from leaderboards.models import Entry


def scores_left_out(leaderboard_ids: Collection[int]) -> defaultdict[int, list[int]]:
    """By leaderboard id. There are nearly always none."""
    scores = defaultdict[int, list[int]](list)
    if player_ids := [pk for (pk,) in sql.select("SELECT player_id FROM leaderboards_recount")]:
        unlisted = Entry.stored.filter(player__in=player_ids, leaderboard__in=leaderboard_ids)
        for pk, score in unlisted.values_list("leaderboard", "score"):
            scores[pk].append(score)
    return scores
