"""A deleted player's seats are kept, with no player and with each game's final progress."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from common import clock
from common.batches import batched, paced
from games.models import Status
from games.services import attempts
from races import news
from races.models import Race, Seat

_BATCH_SIZE = 50


def leave_open_races(players: list[Player]) -> None:
    """A game still in play counts as resigned now."""
    seats = Seat.objects.filter(player__in=players, race__in=Race.objects.filter(is_closed=False))
    for seat in _detach(seats):
        news.changed(seat.race_id)


def leave_past_races(player: Player) -> None:
    """Before their attempts are deleted."""
    # If a guest signed in to a rival's account, it owns the guest's attempt but not their seat.
    for seats in (player.seats.all(), Seat.objects.filter(attempt__player=player)):
        for keys in paced(batched(list(seats.values_list("pk", flat=True)), _BATCH_SIZE)):
            with transaction.atomic():
                _detach(Seat.objects.filter(pk__in=keys))


def _detach(seats: QuerySet[Seat]) -> list[Seat]:
    now, detached = clock.now(), list(seats.select_related("attempt"))
    for seat in detached:
        progress = seat.progress
        if seat.attempt and seat.is_playing:
            is_in_time = seat.attempt.status_at(now) is Status.PLAYING
            status = Status.RESIGNED if is_in_time else Status.EXPIRED
            progress = progress._replace(status=status, ended_ms=seat.attempt.elapsed_ms(now))
            # A guest's game lives on in their account, and the race could no longer end it.
            attempts.expire_at([seat.attempt.pk], min(now, seat.attempt.expires_at or now))
        if seat.attempt:
            seat.kept_progress = progress._asdict()
        seat.player = seat.attempt = None
        seat.save(update_fields=["player", "attempt", "kept_progress"])
    return detached
