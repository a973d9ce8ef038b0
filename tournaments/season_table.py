"""A season's table, worked out from the standings of its rounds. None of it is stored."""

import threading
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from clubs.selectors import members
from tournaments.models import Entrant, Phase, Result, Season, Tournament
from tournaments.scoring import best_total, points_for

# At a round's end a whole club asks at once, and only one of them need read every round.
_reading = threading.Lock()


class Place(NamedTuple):
    """How a member did in one round."""

    number: int
    rank: int
    points: int
    is_counted: bool


class _Total(NamedTuple):
    """The greater is ahead."""

    points: int
    wins: int


class _Record(NamedTuple):
    """A player's season so far. The sequences have an item for each round, 0 if they missed it."""

    ranks: Sequence[int]
    points: Sequence[int]
    total: _Total
    previous_total: _Total | None  # none if the last round was their first


@dataclass(frozen=True)
class Row:
    rank: int
    previous_rank: int | None  # before the last round
    player: Player
    points: int
    wins: int
    rounds_played: int
    _table: "Table"

    @cached_property
    def places(self) -> list[Place]:
        return self._table.places_of(self.player.pk)


class Table:
    """Read it after `seasons.settled`, or a round that has just ended may be missing."""

    def __init__(self, season: Season) -> None:
        self.season = season
        # Read first, so that what is cached under this count is never older than it.
        amendments = season.amendments.count()
        ended = season.rounds.filter(is_closed=True, cancelled_at=None)
        played = ended.filter(Exists(_played().filter(tournament=OuterRef("pk"))))
        self._numbers = dict(played.order_by("number").values_list("pk", "number"))
        with _reading:
            records = _records(tuple(self._numbers), season.counted, amendments)
        self._records = {pk: records[pk] for pk in _listed(season) & records.keys()}
        self._ranks = _ranks({pk: each.total for pk, each in self._records.items()})
        self._previous_ranks = _ranks(
            {pk: each.previous_total for pk, each in self._records.items() if each.previous_total}
        )

    @cached_property
    def rounds(self) -> list[Tournament]:
        """Those that have ended, were not cancelled, and were played by somebody."""
        return list(self.season.rounds.filter(pk__in=self._numbers).order_by("number"))

    def count(self) -> int:
        return len(self._ranks)

    def page(self, offset: int, limit: int) -> list[Row]:
        return self._rows(list(self._ranks)[offset : offset + limit])

    def of(self, player: Player | None) -> Row | None:
        return self._row(player) if player and player.pk in self._ranks else None

    def champions(self, now: datetime) -> list[Row]:
        """Several if they tie, and none until the season has finished."""
        if self.season.phase(now) is not Phase.FINISHED:
            return []
        return self._rows([pk for pk, rank in self._ranks.items() if rank == 1])

    def running_totals(self, row: Row) -> list[int]:
        """The row's points as they stood after each of `rounds`."""
        points = self._records[row.player.pk].points
        return [best_total(points[: n + 1], self.season.counted) for n in range(len(points))]

    def places_of(self, player_id: str) -> list[Place]:
        """Of two rounds with equal points, the earlier is counted first."""
        ranks, points, *_ = self._records[player_id]
        played = [index for index, rank in enumerate(ranks) if rank]
        best = set(sorted(played, key=points.__getitem__, reverse=True)[: self.season.counted])
        numbers = list(self._numbers.values())
        return [Place(numbers[n], ranks[n], points[n], n in best) for n in played]

    def _rows(self, player_ids: list[str]) -> list[Row]:
        players = Player.objects.in_bulk(player_ids)
        return [self._row(players[pk]) for pk in player_ids if pk in players]

    def _row(self, player: Player) -> Row:
        ranks, _, total, _ = self._records[player.pk]
        rank, previous_rank = self._ranks[player.pk], self._previous_ranks.get(player.pk)
        played = len(ranks) - ranks.count(0)
        return Row(rank, previous_rank, player, total.points, total.wins, played, self)


def _played() -> QuerySet[Entrant]:
    """Entries that are in their round's standings, and began a deal."""
    return Entrant.objects.filter(
        Exists(Result.objects.filter(entrant=OuterRef("pk"))), is_ranked=True
    )


def places_in(round_id: str) -> dict[str, tuple[int, int]]:
    """The rank and the points of each player who played that round."""
    scores = dict(_played().filter(tournament=round_id).values_list("player", "score"))
    in_order = sorted(scores.values())
    ranks = {pk: 1 + bisect_left(in_order, score) for pk, score in scores.items()}
    return {pk: (rank, points_for(rank, len(ranks))) for pk, rank in ranks.items()}


def _listed(season: Season) -> set[str]:
    """The club's members, or once the season is over, those who were members at its end."""
    current = members().filter(club=season.club_id)
    if season.ends_at:
        current = current.filter(since__lte=season.ends_at)
    former = season.former_members.values_list("pk", flat=True)
    return set(current.values_list("player", flat=True).union(former, all=True))


def _ranks(totals: dict[str, _Total]) -> dict[str, int]:
    """By player, in the table's order. Equal totals share a rank."""
    first_with: dict[_Total, int] = {}
    order = sorted(sorted(totals), key=totals.__getitem__, reverse=True)
    return {pk: first_with.setdefault(totals[pk], rank) for rank, pk in enumerate(order, 1)}


@lru_cache(maxsize=32)
def _records(
    round_ids: tuple[str, ...], counted: int | None, amendments: int
) -> dict[str, _Record]:
    """By player. A closed round changes only by an amendment, so the arguments fix the answer."""
    count = len(round_ids)
    ranks = defaultdict[str, "array[int]"](lambda: array("H", [0] * count))
    points = defaultdict[str, "array[int]"](lambda: array("B", [0] * count))
    for index, round_id in enumerate(round_ids):
        for pk, place in places_in(round_id).items():
            ranks[pk][index], points[pk][index] = place

    def total(pk: str, rounds: int) -> _Total:
        return _Total(best_total(points[pk][:rounds], counted), ranks[pk][:rounds].count(1))

    return {
        pk: _Record(
            own, points[pk], total(pk, count), total(pk, count - 1) if any(own[:-1]) else None
        )
        for pk, own in ranks.items()
    }
