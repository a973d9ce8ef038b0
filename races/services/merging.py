"""Moves a guest's seats to the account that they sign in to."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from accounts.services import players
from common.batches import batched, paced
from races import engagements, news
from races.models import Kind, Race, Seat
from races.services import hosting, lobby

_BATCH_SIZE = 100


def merge_open_seats(guest: Player, account: Player) -> None:
    """Inside the merge's transaction."""
    # Leave the quick-match queue: it pairs by the guest's rating, and the account's may differ.
    lobby.withdraw(engagements.in_lobbies([guest.id]).filter(race__kind=Kind.QUICK))
    hosting.pass_to_account(guest, account)
    in_open_races = guest.seats.filter(race__in=Race.objects.filter(is_closed=False))
    seats = _movable(in_open_races, account.id)
    for race_id in seats.values_list("race", flat=True):
        news.changed(race_id)
    seats.update(player=account, heir=account.id)


def merge_past_seats(guest: Player, account_id: str) -> None:
    """In batches, outside any transaction. Safe to repeat."""
    for ids in paced(batched(guest.seats.values_list("pk", flat=True), _BATCH_SIZE)):
        with transaction.atomic():
            players.lock(account_id)
            _movable(Seat.objects.filter(pk__in=ids), account_id).update(player=account_id)


def _movable(seats: QuerySet[Seat], account_id: str) -> QuerySet[Seat]:
    """Leaves out races in which the account has a seat of its own."""
    return seats.exclude(Exists(Seat.objects.filter(player=account_id, race=OuterRef("race"))))
