"""Throws every leaderboard away, and works it out again from the log."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby, islice
from typing import TypeVar

from django.db import transaction

from accounts.models import Player
from faceup_engine.variants import GAMES
from games.services.attempts import mark_tallied
from leaderboards.models import Bucket, Entry, Win
from leaderboards.scoring import bucket_floor
from leaderboards.services.tally import leaderboard_for, lock_leaderboards
from leaderboards.services.verify import claimed_wins, verified_win, verified_wins
from leaderboards.standings import standings_from

T = TypeVar("T")

_BATCH_SIZE = 500


def rebuild_all() -> tuple[int, int]:
    """Returns how many wins were ranked, and how many failed their replay."""
    ranked = failed = 0
    for game in GAMES:
        verdicts = _rebuild(game)
        ranked += sum(verdicts)
        failed += verdicts.count(False)
    return ranked, failed


def _rebuild(game: str) -> list[bool]:
    claimed = claimed_wins().filter(deal__game=game)
    # Replaying is the slow part, so it is done before anything is locked.
    replayed: dict[str, Win | None] = {}
    for ids in _batches(claimed.values_list("pk", flat=True)):
        replayed |= verified_wins(list(claimed.filter(pk__in=ids)))
    with transaction.atomic():
        lock_leaderboards(game)
        verdicts = [
            replayed[pk] if pk in replayed else verified_win(claimed.get(pk=pk))
            for pk in claimed.values_list("pk", flat=True)
        ]
        wins = sorted(filter(None, verdicts), key=lambda win: win.player_id)
        Bucket.objects.filter(leaderboard__game=game).delete()
        Entry.objects.filter(leaderboard__game=game).delete()
        Win.objects.filter(game=game).delete()
        Win.objects.bulk_create(wins, _BATCH_SIZE)
        hidden = set(Player.objects.filter(hidden=True).values_list("pk", flat=True))
        _fill_leaderboards([win for win in wins if win.player_id not in hidden])
        waiting = set(claimed.filter(awaits_tally=True).values_list("pk", flat=True))
        for ids in _batches(win.pk for win in wins if win.pk in waiting):
            mark_tallied(ids)
    return [verdict is not None for verdict in verdicts]


def _fill_leaderboards(wins_by_player: list[Win]) -> None:
    known_leaderboard = cache(leaderboard_for)
    entries = (
        Entry(leaderboard=known_leaderboard(key), player_id=player_id, **standing._asdict())
        for player_id, wins in groupby(wins_by_player, key=lambda win: win.player_id)
        for key, standing in standings_from(wins).items()
    )
    sizes = Counter[tuple[int, int]]()
    for batch in _batches(entries):
        Entry.objects.bulk_create(batch)
        sizes.update((entry.leaderboard_id, bucket_floor(entry.score)) for entry in batch)
    buckets = (
        Bucket(leaderboard_id=pk, floor=floor, size=size) for (pk, floor), size in sizes.items()
    )
    Bucket.objects.bulk_create(buckets, _BATCH_SIZE)


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, _BATCH_SIZE)):
        yield batch
