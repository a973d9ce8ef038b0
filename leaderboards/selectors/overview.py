"""Many leaderboards at a glance, in as few queries as one takes."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery, Sum

from accounts.models import Player
from games.models import League
from leaderboards.models import Bucket, Entry, Leaderboard
from leaderboards.scoring import Metric, bucket_floor


class Lead(NamedTuple):
    player_id: str
    name: str
    elapsed_ms: int
    among: int


def leads_on(day: date, games: list[str]) -> dict[str, Lead]:
    """The fastest person in each game that anybody has a time in."""
    entries = Entry.objects.filter(leaderboard=OuterRef("pk"))
    first = entries.order_by("score", "achieved_at", "player_id")[:1]
    buckets = Bucket.objects.filter(leaderboard=OuterRef("pk")).values("leaderboard")
    rows = _by_time(games, [day.isoformat()]).values_list(
        "game",
        Subquery(first.values("player")),
        Subquery(first.values("player__name")),
        Subquery(first.values("score")),
        Subquery(buckets.annotate(total=Sum("size")).values("total")),
    )
    return {game: Lead(pk, name, ms, among) for game, pk, name, ms, among in rows if among}


def entries_of(player: Player, games: list[str], periods: list[str]) -> dict[str, Entry]:
    """For each game, their entry by time in the first of the periods in which they have one."""
    own = player.entries.filter(leaderboard__in=_by_time(games, periods))
    in_order = sorted(
        own.select_related("leaderboard"), key=lambda each: -periods.index(each.leaderboard.period)
    )
    return {entry.leaderboard.game: entry for entry in in_order}


def ranks_of(entries: list[Entry]) -> dict[Entry, int]:
    """Each on a leaderboard of its own, and ranked by buckets as LeaderboardReader does."""
    if not entries:
        return {}
    below, beside = Q(), Q()
    for entry in entries:
        same, floor = Q(leaderboard=entry.leaderboard_id), bucket_floor(entry.score)
        below |= same & Q(floor__lt=floor)
        beside |= same & Q(score__gte=floor, score__lt=entry.score)
    ahead = Counter(
        dict(Bucket.objects.filter(below).values_list("leaderboard").annotate(Sum("size")))
    )
    ahead.update(
        dict(Entry.objects.filter(beside).values_list("leaderboard").annotate(Count("pk")))
    )
    return {entry: 1 + ahead[entry.leaderboard_id] for entry in entries}


def _by_time(games: list[str], periods: list[str]) -> QuerySet[Leaderboard]:
    return Leaderboard.objects.filter(
        game__in=games, period__in=periods, metric=Metric.TIME, league=League.HUMANS
    )
