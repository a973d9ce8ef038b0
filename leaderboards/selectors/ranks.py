"""Reading a leaderboard. The top page and a player's rank cost about the same at any size."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import Min, Q, QuerySet, Sum

from accounts.models import Player
from common import clock
from games.selectors import game_named
from leaderboards.models import Bucket, Entry, Leaderboard
from leaderboards.scoring import Metric, bucket_floor
from leaderboards.standings import LeaderboardKey

HISTOGRAM_BARS = 16
_BATCH = 200


class RankedEntry(NamedTuple):
    rank: int
    entry: Entry


class Ranking:
    """Some entries of one leaderboard, ranked among themselves by counting them."""

    def __init__(self, key: LeaderboardKey, entries: QuerySet[Entry]) -> None:
        self.key = key
        self.read_at = clock.now()
        self.entries = entries.select_related("player", "win__attempt").defer("win__attempt__board")

    def count(self) -> int:
        return self.entries.count()

    def page(self, offset: int, limit: int) -> list[RankedEntry]:
        """Equal scores share a rank, and the earlier is listed first."""
        rows: list[RankedEntry] = []
        ordered = self.entries.order_by("score", "achieved_at", "player_id")
        score, rank = None, 0
        for position, entry in enumerate(ordered[offset : offset + limit], offset + 1):
            if entry.score != score:
                rank = self._rank_of(entry.score) if offset and not rows else position
                score = entry.score
            rows.append(RankedEntry(rank, entry))
        return rows

    def entry_of(self, player: Player) -> RankedEntry | None:
        entry = self.entries.filter(player=player).first()
        return RankedEntry(self._rank_of(entry.score), entry) if entry else None

    def offset_of(self, player: Player) -> int:
        """How many rows are listed above the player's, those of equal rank included."""
        entry = self.entries.get(player=player)
        tied_earlier = self.entries.filter(score=entry.score, achieved_at__lt=entry.achieved_at)
        return self._rank_of(entry.score) - 1 + tied_earlier.count()

    def _rank_of(self, score: int) -> int:
        return 1 + self.entries.filter(score__lt=score).count()


class LeaderboardReader(Ranking):
    """All of a leaderboard, which is too long to count, and so is ranked by its buckets."""

    def __init__(self, key: LeaderboardKey) -> None:
        pk = leaderboard_id(key)
        super().__init__(key, Entry.objects.filter(leaderboard=pk))
        self.buckets = Bucket.objects.filter(leaderboard=pk)

    def count(self) -> int:
        return int(self.buckets.aggregate(total=Sum("size", default=0))["total"])

    def batches(self) -> Iterator[list[RankedEntry]]:
        """All of it. Each batch is one query, which starts where the last one ended."""
        remaining = ordered = self.entries.order_by("score", "achieved_at", "player_id")
        score, rank, position = None, 0, 0
        while entries := list(remaining[:_BATCH]):
            batch = []
            for entry in entries:
                position += 1
                if entry.score != score:
                    score, rank = entry.score, position
                batch.append(RankedEntry(rank, entry))
            yield batch
            at, last = entry.achieved_at, entry.player_id
            listed = Q(achieved_at__lt=at) | Q(achieved_at=at, player__lte=last)
            remaining = ordered.filter(score__gte=entry.score).exclude(listed, score=entry.score)

    def histogram(self) -> dict[int, int]:
        """Counts by lowest score, in equal bars. The last also holds the worst twentieth."""
        buckets = list(self.buckets.filter(size__gt=0).order_by("floor"))
        if not buckets:
            return {}
        remaining = sum(bucket.size for bucket in buckets) * 0.95
        for cutoff in buckets:
            remaining -= cutoff.size
            if remaining <= 0:
                break
        unit = 1000 if self.key.metric == Metric.TIME else 1
        low = self.entries.aggregate(best=Min("score", default=0))["best"] // unit * unit
        width = (max(0, cutoff.floor - low) // (HISTOGRAM_BARS * unit) + 1) * unit
        edges = [low + bar * width for bar in range(HISTOGRAM_BARS)]
        # A bucket may straddle an edge, so each edge is ranked as a score would be.
        ranks = [*map(self._rank_of, edges), 1 + sum(bucket.size for bucket in buckets)]
        counts = (after - before for before, after in pairwise(ranks))
        return dict(zip(edges, counts, strict=True))

    def _rank_of(self, score: int) -> int:
        floor = bucket_floor(score)
        below = self.buckets.filter(floor__lt=floor).aggregate(total=Sum("size", default=0))
        beside = self.entries.filter(score__gte=floor, score__lt=score).count()
        return 1 + int(below["total"]) + beside


def leaderboard_id(key: LeaderboardKey) -> int:
    """A leaderboard that nobody has entered has no row, and no id matches -1."""
    return Leaderboard.objects.filter(**key._asdict()).values_list("pk", flat=True).first() or -1


def ranking_among(key: LeaderboardKey, player_ids: QuerySet[Any, Any]) -> Ranking:
    """Costs as much as there are players, however long the leaderboard is."""
    theirs = Entry.objects.filter(leaderboard=leaderboard_id(key), player__in=player_ids)
    # By id, or the database might walk the whole leaderboard in order to save itself a sort.
    return Ranking(key, Entry.objects.filter(pk__in=theirs.values("pk")))


def chosen_key(game: str, period: str, query: Mapping[str, Any]) -> LeaderboardKey:
    """`query` is a LeaderboardChoice."""
    return LeaderboardKey(game_named(game).slug, period, query["by"], query["league"])


def chosen_leaderboard(game: str, period: str, query: Mapping[str, Any]) -> LeaderboardReader:
    return LeaderboardReader(chosen_key(game, period, query))
