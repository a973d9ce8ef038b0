"""Many leaderboards at a glance, in one query for all games."""

from datetime import date
from typing import Any, NamedTuple

from django.db.models import Count, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from accounts.models import Player
from common.prepared import Prepared
from faceup_engine.variants import GAMES
from games.models import League
from leaderboards.models import Bucket, Entry, Leaderboard
from leaderboards.scoring import Metric
from leaderboards.selectors.left_out import scores_left_out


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
    rows = _leads.rows(day.isoformat())
    left_out = scores_left_out([pk for _, pk, *_ in rows])
    return {
        game: Lead(player_id, name, score, total - len(left_out[pk]))
        for game, pk, player_id, name, score, total in rows
        if player_id
    }


def entries_of(player: Player, period: str) -> dict[str, OwnEntry]:
    """By game, on the humans' leaderboards of times."""
    rows = _own_entries.rows(player.pk, period)
    left_out = scores_left_out([pk for _, pk, *_ in rows]) if rows else {}
    return {
        game: OwnEntry(pk, score, rank - sum(each < floor for each in left_out[pk]))
        for game, pk, score, floor, rank in rows
    }


@Prepared
def _leads(period: str) -> QuerySet[Any, Any]:
    entries = Entry.objects.filter(leaderboard=OuterRef("pk"))
    first = entries.order_by("score", "achieved_at", "player_id")[:1]
    buckets = Bucket.objects.filter(leaderboard=OuterRef("pk")).values("leaderboard")
    return _by_time(period).values_list(
        "game",
        "pk",
        Subquery(first.values("player")),
        Subquery(first.values("player__name")),
        Subquery(first.values("score")),
        Subquery(buckets.annotate(total=Sum("size")).values("total")),
    )


@Prepared
def _own_entries(player_id: str, period: str) -> QuerySet[Any, Any]:
    """Ranked by buckets, as LeaderboardReader does."""
    same = {"leaderboard": OuterRef("leaderboard")}
    floors = Bucket.objects.filter(**same, floor__lte=OuterRef("score")).order_by("-floor")
    below = Bucket.objects.filter(**same, floor__lt=OuterRef("own_floor")).values("leaderboard")
    beside = Entry.objects.filter(
        **same, score__gte=OuterRef("own_floor"), score__lt=OuterRef("score")
    ).values("leaderboard")
    own = Entry.objects.filter(player=player_id, leaderboard__in=_by_time(period))
    return own.annotate(own_floor=Subquery(floors.values("floor")[:1])).values_list(
        "leaderboard__game",
        "leaderboard",
        "score",
        "own_floor",
        Coalesce(Subquery(below.annotate(total=Sum("size")).values("total")), 0)
        + Coalesce(Subquery(beside.annotate(total=Count("score")).values("total")), 0)
        + 1,
    )


def _by_time(period: str) -> QuerySet[Leaderboard]:
    # Naming the games lets the database use its index.
    return Leaderboard.objects.filter(
        game__in=list(GAMES), period=period, metric=Metric.TIME, league=League.HUMANS
    )
