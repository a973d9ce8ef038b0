"""Reading a board. The top page and a player's rank cost about the same at any size."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from django.db.models import Min, Q, Sum

from accounts.models import Player
from common import clock
from games import calendar
from games.selectors import game_named
from leaderboards.models import Bucket, Entry, Leaderboard, Win
from leaderboards.scoring import Metric, bucket_floor, points_for
from leaderboards.standings import BoardKey

Row = dict[str, Any]
HISTOGRAM_BARS = 16
_BATCH = 200


class BoardReader:
    def __init__(self, key: BoardKey) -> None:
        self.key = key
        self.now = clock.now()
        # A board that nobody has entered has no row, and no id matches -1.
        board_id = Leaderboard.objects.filter(**key._asdict()).values_list("pk", flat=True).first()
        self.entries = (
            Entry.objects.filter(board=board_id or -1)
            .select_related("player", "win__attempt")
            .defer("win__attempt__board")
        )
        self.buckets = Bucket.objects.filter(board=board_id or -1)

    def count(self) -> int:
        return int(self.buckets.aggregate(total=Sum("size", default=0))["total"])

    def page(self, offset: int, limit: int) -> list[Row]:
        """Equal scores share a rank, and the earlier is listed first."""
        rows: list[Row] = []
        ordered = self.entries.order_by("score", "achieved_at", "player_id")
        score, rank = None, 0
        for position, entry in enumerate(ordered[offset : offset + limit], offset + 1):
            if entry.score != score:
                rank = self._rank_of(entry.score) if offset and not rows else position
                score = entry.score
            rows.append(self._row(entry, rank))
        return rows

    def batches(self) -> Iterator[list[tuple[Row, Win]]]:
        """A day's whole board. Each batch is one query, which starts where the last one ended."""
        remaining = ordered = self.entries.order_by("score", "achieved_at", "player_id")
        score, rank, position = None, 0, 0
        while entries := list(remaining[:_BATCH]):
            batch = []
            for entry in entries:
                position += 1
                if entry.score != score:
                    score, rank = entry.score, position
                assert entry.win
                batch.append((self._row(entry, rank), entry.win))
            yield batch
            at, last = entry.achieved_at, entry.player_id
            listed = Q(achieved_at__lt=at) | Q(achieved_at=at, player__lte=last)
            remaining = ordered.filter(score__gte=entry.score).exclude(listed, score=entry.score)

    def row_of(self, player: Player | None) -> Row | None:
        entry = player and self.entries.filter(player=player).first()
        return self._row(entry, self._rank_of(entry.score)) if entry else None

    def offset_of(self, player: Player) -> int:
        """How many rows are listed above the player's, those of equal rank included."""
        entry = self.entries.get(player=player)
        tied_earlier = self.entries.filter(score=entry.score, achieved_at__lt=entry.achieved_at)
        return self._rank_of(entry.score) - 1 + tied_earlier.count()

    def histogram(self) -> list[dict[str, int]]:
        """Equal bars from the best score up. The last also holds the slowest twentieth."""
        buckets = list(self.buckets.filter(size__gt=0).order_by("floor"))
        if not buckets:
            return []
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
        return [
            {"from": edge, "count": after - before}
            for edge, (before, after) in zip(edges, pairwise(ranks), strict=True)
        ]

    def _is_final(self, win: Win) -> bool:
        return self.now >= calendar.final_at(win.date)

    def _rank_of(self, score: int) -> int:
        floor = bucket_floor(score)
        below = self.buckets.filter(floor__lt=floor).aggregate(total=Sum("size", default=0))
        beside = self.entries.filter(score__gte=floor, score__lt=score).count()
        return 1 + int(below["total"]) + beside

    def _row(self, entry: Entry, rank: int) -> Row:
        row = {"rank": rank, "player": entry.player.to_json()}
        if entry.win is None:
            return {**row, "points": -entry.score}
        return {
            **row,
            "moves": entry.win.moves,
            "undos": entry.win.undos,
            "elapsed_ms": entry.win.elapsed_ms,
            "replay": entry.win.attempt.replay_id if self._is_final(entry.win) else None,
            "points": points_for(Metric(self.key.metric), entry.score),
        }


def open_board(game: str, period: str, query: dict[str, Any]) -> BoardReader:
    return BoardReader(BoardKey(game_named(game).slug, period, query["by"], query["league"]))
