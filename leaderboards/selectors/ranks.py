"""Reading a leaderboard. Any page, and a player's rank, cost about the same at any size."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import Count, Min, Q, QuerySet, Sum

from accounts.models import Player
from accounts.replies import Named
from common import clock
from common.prepared import Prepared
from common.rows import fetch
from games.selectors import game_named
from leaderboards.models import Bucket, Entry, Leaderboard
from leaderboards.scoring import Metric, bucket_floor
from leaderboards.selectors.left_out import scores_left_out
from leaderboards.standings import LeaderboardKey

HISTOGRAM_BARS = 16
_BATCH = 200
_ORDER = ("score", "achieved_at", "player_id")
# In SQL, as a page of model instances would cost more than all the rest of the page.
_ROWS = f"""
    SELECT score, player.id, name, bot, hidden,
        win_id, win.date, win.moves, win.undos, elapsed_ms, replay_id
    FROM (
        SELECT * FROM leaderboards_entry WHERE {{condition}}
        AND player_id NOT IN (SELECT player_id FROM leaderboards_recount)
        ORDER BY {", ".join(_ORDER)} LIMIT %s OFFSET %s
    ) AS entry
    JOIN accounts_player AS player ON player.id = entry.player_id
    LEFT JOIN leaderboards_win AS win ON win.attempt_id = win_id
    LEFT JOIN games_attempt AS attempt ON attempt.id = win_id
    ORDER BY score, achieved_at, player.id"""


class ListedWin(NamedTuple):
    id: str
    date: date
    moves: int
    undos: int
    elapsed_ms: int
    replay_id: str


class RankedEntry(NamedTuple):
    rank: int
    score: int
    player: Named
    win: ListedWin | None  # on a day's leaderboard


class Ranking:
    """Some entries of one leaderboard, ranked among themselves by counting them."""

    def __init__(self, key: LeaderboardKey, entries: QuerySet[Entry]) -> None:
        self.key, self.entries, self.read_at = key, entries, clock.now()

    def count(self) -> int:
        return self.entries.count()

    def page(self, offset: int, limit: int) -> list[RankedEntry]:
        """Equal scores share a rank, and the earlier is listed first."""
        listed = self._unranked(offset, limit)
        first_rank = self._rank_of(listed[0].score) if listed and offset else 1
        return _ranked(listed, offset, first_rank)

    def entry_of(self, player: Player) -> RankedEntry | None:
        own = self._own(player)
        return own[0]._replace(rank=self._rank_of(own[0].score)) if own else None

    def offset_of(self, own: RankedEntry) -> int:
        """How many rows are listed above it, those of equal rank included."""
        return own.rank - 1 + self._tied_earlier(own)

    def _unranked(self, offset: int, limit: int) -> list[RankedEntry]:
        return _among(self.entries, offset, limit)

    def _own(self, player: Player) -> list[RankedEntry]:
        return _among(self.entries.filter(player=player), 0, 1)

    def _tied_earlier(self, own: RankedEntry) -> int:
        return _tied_before(self.entries, own.score, own.player.id).count()

    def _rank_of(self, score: int) -> int:
        return 1 + self.entries.filter(score__lt=score).count()


class LeaderboardReader(Ranking):
    """All of a leaderboard, which is too long to count, and so is ranked by its buckets."""

    def __init__(self, key: LeaderboardKey) -> None:
        self.key, self.pk, self.read_at = key, leaderboard_id(key), clock.now()
        self._left_out = scores_left_out([self.pk])[self.pk]

    def count(self) -> int:
        return self._count_below(_ABOVE_ANY_SCORE)

    def batches(self) -> Iterator[list[RankedEntry]]:
        """All of it. Each batch starts where the last one ended."""
        remaining = ordered = _entries(self.pk).order_by(*_ORDER)
        position, last = 0, None
        while marks := list(remaining.values_list("pk", *_ORDER)[:_BATCH]):
            marked = Entry.objects.filter(pk__in=[pk for pk, *_ in marks])
            if listed := _among(marked, 0, _BATCH):
                rank = last.rank if last and last.score == listed[0].score else position + 1
                batch = _ranked(listed, position, rank)
                yield batch
                position, last = position + len(batch), batch[-1]
            _, score, at, player_id = marks[-1]
            done = Q(achieved_at__lt=at) | Q(achieved_at=at, player__lte=player_id)
            remaining = ordered.filter(score__gte=score).exclude(done, score=score)

    def histogram(self) -> dict[int, int]:
        """Counts by lowest score, in equal bars. The last also holds the worst twentieth."""
        sizes = self._sizes()
        if not sizes:
            return {}
        total = sum(sizes.values())
        cutoff, _ = _bucket_holding(sizes, (total * 95 - 1) // 100)
        unit = 1000 if self.key.metric == Metric.TIME else 1
        low = _entries(self.pk).aggregate(best=Min("score", default=0))["best"] // unit * unit
        width = (max(0, cutoff - low) // (HISTOGRAM_BARS * unit) + 1) * unit
        edges = [low + bar * width for bar in range(HISTOGRAM_BARS)]
        # A bucket may straddle an edge, so each edge is ranked as a score would be.
        ranks = [*map(self._rank_of, edges), 1 + total]
        counts = (after - before for before, after in pairwise(ranks))
        return dict(zip(edges, counts, strict=True))

    def _unranked(self, offset: int, limit: int) -> list[RankedEntry]:
        floor = -_ABOVE_ANY_SCORE
        if offset > _BATCH and (sizes := self._sizes()):
            floor, offset = _bucket_holding(sizes, offset)
        return _listed("leaderboard_id = %s AND score >= %s", [self.pk, floor], offset, limit)

    def _own(self, player: Player) -> list[RankedEntry]:
        return _listed("leaderboard_id = %s AND player_id = %s", [self.pk, player.pk], 0, 1)

    def _tied_earlier(self, own: RankedEntry) -> int:
        return _number(_count_tied_before.rows(self.pk, own.score, own.player.id))

    def _rank_of(self, score: int) -> int:
        floor = bucket_floor(score)
        return 1 + self._count_below(floor) + _number(_count_between.rows(self.pk, floor, score))

    def _count_below(self, floor: int) -> int:
        left_out = sum(score < floor for score in self._left_out)
        return _number(_size_below.rows(self.pk, floor)) - left_out

    def _sizes(self) -> dict[int, int]:
        """Of the buckets that show any entry, by floor and in order."""
        return Counter(dict(_buckets.rows(self.pk))) - Counter(map(bucket_floor, self._left_out))


_ABOVE_ANY_SCORE = 2**31 - 1


def _listed(condition: str, values: list[Any], offset: int, limit: int) -> list[RankedEntry]:
    """In order, and not yet ranked."""
    rows = fetch(_ROWS.format(condition=condition), [*values, limit, offset])
    return [
        RankedEntry(0, row[0], Named(*row[1:5]), ListedWin(*row[5:]) if row[5] else None)
        for row in rows
    ]


def _among(entries: QuerySet[Entry], offset: int, limit: int) -> list[RankedEntry]:
    ids, values = entries.values("pk").query.sql_with_params()
    return _listed(f"id IN ({ids})", [*values], offset, limit)


def _ranked(listed: list[RankedEntry], offset: int, rank: int) -> list[RankedEntry]:
    """`rank` is that of the first, which has `offset` rows above it."""
    rows: list[RankedEntry] = []
    for position, (_, score, player, win) in enumerate(listed, offset + 1):
        if rows and score != rows[-1].score:
            rank = position
        rows.append(RankedEntry(rank, score, player, win))
    return rows


def _bucket_holding(sizes: dict[int, int], offset: int) -> tuple[int, int]:
    """Its floor, and the row's offset within it. Past the end, it is the last."""
    *earlier, last = sizes
    for floor in earlier:
        if offset < sizes[floor]:
            return floor, offset
        offset -= sizes[floor]
    return last, offset


def _entries(leaderboard: int) -> QuerySet[Entry]:
    return Entry.objects.filter(leaderboard=leaderboard)


def _tied_before(entries: QuerySet[Entry], score: int, player_id: str) -> QuerySet[Entry]:
    own = entries.filter(player=player_id).values("achieved_at")[:1]
    return entries.filter(score=score, achieved_at__lt=own)


def _number(rows: list[Any]) -> int:
    """Of a sum or count by leaderboard, which has no row where there is nothing to count."""
    return int(rows[0][1]) if rows else 0


@Prepared
def _buckets(leaderboard: int) -> QuerySet[Any, Any]:
    filled = Bucket.objects.filter(leaderboard=leaderboard, size__gt=0)
    return filled.order_by("floor").values_list("floor", "size")


@Prepared
def _size_below(leaderboard: int, floor: int) -> QuerySet[Any, Any]:
    below = Bucket.objects.filter(leaderboard=leaderboard, floor__lt=floor)
    return below.values_list("leaderboard").annotate(Sum("size"))


@Prepared
def _count_between(leaderboard: int, least: int, score: int) -> QuerySet[Any, Any]:
    between = _entries(leaderboard).filter(score__gte=least, score__lt=score)
    return between.values_list("leaderboard").annotate(Count("score"))


@Prepared
def _count_tied_before(leaderboard: int, score: int, player_id: str) -> QuerySet[Any, Any]:
    tied = _tied_before(_entries(leaderboard), score, player_id)
    return tied.values_list("leaderboard").annotate(Count("score"))


@Prepared
def _ids(game: str, period: str, metric: str, league: str) -> QuerySet[Any, Any]:
    found = Leaderboard.objects.filter(game=game, period=period, metric=metric, league=league)
    return found.values_list("pk")


def leaderboard_id(key: LeaderboardKey) -> int:
    """A leaderboard that nobody has entered has no row, and no id matches -1."""
    return next((pk for (pk,) in _ids.rows(*key)), -1)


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
