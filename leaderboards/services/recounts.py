"""Recomputes a player's entries, for a change too big for one short write.

The change and its `Recount` are committed together. Readers then leave the player out until the
last entry is right, so nothing half done is shown, and after a crash the sweep goes on with it.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import groupby

from django.db import transaction

from accounts.models import Player
from common.batches import batched, paced
from common.ids import new_id
from leaderboards.models import Entry, Recount, Win
from leaderboards.services import entries

_ENTRIES_AT_ONCE = 150
_PLAYERS_AT_ONCE = 50


class _StaleRecount(Exception):
    """The player's wins have changed, or another process has finished the recount."""


def begin(player_ids: Collection[str]) -> None:
    """With the players locked. Call `finish` after the commit."""
    Recount.objects.bulk_create(
        (Recount(player_id=pk) for pk in player_ids),
        update_conflicts=True,
        update_fields=["basis"],
        unique_fields=["player"],
    )


def start_over(player: Player) -> None:
    """Restarts any recount of theirs. Call it with the player locked, when their wins change."""
    Recount.objects.filter(player=player).update(basis=new_id())


def finish(player_ids: Collection[str]) -> None:
    """Outside any transaction. Safe to repeat, and to do twice at once."""
    while bases := _bases(player_ids):
        with suppress(_StaleRecount):
            _recount(bases)


def finish_all() -> None:
    for batch in batched(Recount.objects.values_list("player", flat=True), _PLAYERS_AT_ONCE):
        finish(batch)


def lock_players(player_ids: Collection[str]) -> list[Player]:
    players = Player.objects.filter(pk__in=player_ids).order_by("pk")
    return list(players.select_for_update(no_key=True))


def _recount(bases: dict[str, str]) -> None:
    wanted = entries.earned_by(Win.objects.filter(player__in=bases, player__hidden=False))
    wrong = entries.differences(entries.read(Entry.stored.filter(player__in=bases)), wanted)
    by_game = groupby(sorted(wrong), lambda place: place.leaderboard.game)
    for places in paced(each for _, own in by_game for each in batched(own, _ENTRIES_AT_ONCE)):
        with _unchanged(bases):
            entries.lock_leaderboards(places[0].leaderboard.game)
            due = {place: wanted[place] for place in places if place in wanted}
            entries.replace(entries.read_at(places), due)
    with _unchanged(bases):
        Recount.objects.filter(player__in=bases).delete()


@contextmanager
def _unchanged(bases: dict[str, str]) -> Iterator[None]:
    with transaction.atomic():
        lock_players(bases)
        if _bases(bases) != bases:
            raise _StaleRecount
        yield


def _bases(player_ids: Collection[str]) -> dict[str, str]:
    return dict(Recount.objects.filter(player__in=player_ids).values_list("player", "basis"))
