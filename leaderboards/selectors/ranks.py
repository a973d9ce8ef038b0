"""Reading a leaderboard. Any page, and a player's rank, cost about the same at any size."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import Min, Q, QuerySet

from accounts.models import Player
from accounts.replies import Named
from common import clock, sql
from games.selectors import game_named
from leaderboards.models import Entry, Win
from leaderboards.scoring import Metric, bucket_floor
from leaderboards.selectors.left_out import scores_left_out
from leaderboards.standings import LeaderboardKey, Standing

HISTOGRAM_BARS = 16
_BATCH = 200
_NO_ID = -1
_BELOW_ANY_SCORE = -(2**31 - 1)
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
        own_time = self.entries.filter(player=own.player.id).values("achieved_at")[:1]
        return self.entries.filter(score=own.score, achieved_at__lt=own_time).count()

    def _rank_of(self, score: int) -> int:
        return 1 + self.entries.filter(score__lt=score).count()


class LeaderboardReader(Ranking):
    """All of a leaderboard, which is too long to count, and so is ranked by its buckets."""

    def __init__(self, key: LeaderboardKey) -> None:
        ids = _ids_by_league(key)
        self.pk, self.leagues = ids.get(key.league, _NO_ID), set(ids)
        super().__init__(key, Entry.objects.filter(leaderboard=self.pk))

    def count(self) -> int:
        return sum(self._sizes.values())

    def batches(self) -> Iterator[list[RankedEntry]]:
        """All of it. Each batch starts where the last one ended."""
        remaining = ordered = self.entries.order_by(*_ORDER)
        position, last = 0, None
        while keys := list(remaining.values_list("pk", *_ORDER)[:_BATCH]):
            if listed := _with_ids([pk for pk, *_ in keys]):
                rank = last.rank if last and last.score == listed[0].score else position + 1
                batch = _ranked(listed, position, rank)
                yield batch
                position, last = position + len(batch), batch[-1]
            _, score, at, player_id = keys[-1]
            done = Q(achieved_at__lt=at) | Q(achieved_at=at, player__lte=player_id)
            remaining = ordered.filter(score__gte=score).exclude(done, score=score)

    def histogram(self) -> dict[int, int]:
        """Counts by lowest score, in equal bars. The last also holds the worst twentieth."""
        sizes = self._sizes
        if not sizes:
            return {}
        total = sum(sizes.values())
        cutoff, _ = _bucket_holding(sizes, (total * 95 - 1) // 100)
        unit = 1000 if self.key.metric == Metric.TIME else 1
        low = self.entries.aggregate(best=Min("score", default=0))["best"] // unit * unit
        width = (max(0, cutoff - low) // (HISTOGRAM_BARS * unit) + 1) * unit
        edges = [low + bar * width for bar in range(HISTOGRAM_BARS)]
        # A bucket may straddle an edge, so each edge is ranked as a score would be.
        ranks = [*map(self._rank_of, edges), 1 + total]
        counts = (after - before for before, after in pairwise(ranks))
        return dict(zip(edges, counts, strict=True))

    def _unranked(self, offset: int, limit: int) -> list[RankedEntry]:
        floor = _BELOW_ANY_SCORE
        if offset > _BATCH and self._sizes:
            floor, offset = _bucket_holding(self._sizes, offset)
        return _listed("leaderboard_id = %s AND score >= %s", [self.pk, floor], offset, limit)

    def _own(self, player: Player) -> list[RankedEntry]:
        return _listed("leaderboard_id = %s AND player_id = %s", [self.pk, player.pk], 0, 1)

    def _rank_of(self, score: int) -> int:
        floor = bucket_floor(score)
        in_better_buckets = sum(size for each, size in self._sizes.items() if each < floor)
        in_own_bucket = self.entries.filter(score__gte=floor, score__lt=score).count()
        return 1 + in_better_buckets + in_own_bucket

    @cached_property
    def _sizes(self) -> dict[int, int]:
        """How many shown entries each bucket has, by floor and in order."""
        query = "SELECT floor, size FROM leaderboards_bucket WHERE leaderboard_id = %s AND size > 0"
        filled = sorted(sql.select(query, [self.pk]))
        left_out = map(bucket_floor, scores_left_out([self.pk])[self.pk])
        return Counter(dict(filled)) - Counter(left_out)


class ComputedRanking(Ranking):
    """Standings, by player id, that differ from the stored entries. It is ranked in memory."""

    def __init__(self, key: LeaderboardKey, standings: Mapping[str, Standing]) -> None:
        super().__init__(key, Entry.objects.none())
        named = Player.objects.filter(pk__in=standings).values_list(*Named._fields)
        shown = Win.objects.filter(pk__in=[each.win_id for each in standings.values()])
        figures = shown.values_list(
            "pk", "date", "moves", "undos", "elapsed_ms", "attempt__replay_id"
        )
        wins: dict[str | None, ListedWin] = {row[0]: ListedWin(*row) for row in figures}
        ordered = sorted((standings[row[0]][:2], Named(*row)) for row in named)
        listed = [
            RankedEntry(0, score, player, wins.get(standings[player.id].win_id))
            for (score, _), player in ordered
        ]
        self.rows = _ranked(listed, 0, 1)

    def count(self) -> int:
        return len(self.rows)

    def page(self, offset: int, limit: int) -> list[RankedEntry]:
        return self.rows[offset : offset + limit]

    def entry_of(self, player: Player) -> RankedEntry | None:
        return next((row for row in self.rows if row.player.id == player.pk), None)

    def offset_of(self, own: RankedEntry) -> int:
        return self.rows.index(own)


def _listed(condition: str, values: list[Any], offset: int, limit: int) -> list[RankedEntry]:
    """In order, and not yet ranked."""
    rows = sql.select(_ROWS.format(condition=condition), [*values, limit, offset])
    return [
        RankedEntry(0, row[0], Named(*row[1:5]), ListedWin(*row[5:]) if row[5] else None)
        for row in rows
    ]


def _among(entries: QuerySet[Entry], offset: int, limit: int) -> list[RankedEntry]:
    ids = list(entries.order_by(*_ORDER).values_list("pk", flat=True)[offset : offset + limit])
    return _with_ids(ids)


def _with_ids(ids: list[int]) -> list[RankedEntry]:
    return _listed(f"id IN ({sql.placeholders(ids)})", ids, 0, len(ids)) if ids else []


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


def leaderboard_id(key: LeaderboardKey) -> int:
    """For a leaderboard that nobody is on, an id that matches no row."""
    return _ids_by_league(key).get(key.league, _NO_ID)


def _ids_by_league(key: LeaderboardKey) -> dict[str, int]:
    """This leaderboard and the other league's, if anybody is on them."""
    query = """
        SELECT league, id FROM leaderboards_leaderboard AS board
        WHERE game = %s AND period = %s AND metric = %s AND (
            SELECT min(score) FROM leaderboards_entry WHERE leaderboard_id = board.id
        ) IS NOT NULL"""
    return dict(sql.select(query, [key.game, key.period, key.metric]))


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
