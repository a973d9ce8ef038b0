import time
from functools import lru_cache
from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_joining
from games.models import Attempt, Mode, Status
from games.signals import attempt_changed
from races import news, rooms
from races.models import Seat
from races.services import course, lobby, presence


@receiver(attempt_changed)
def tell_rivals(attempt: Attempt, **_: Any) -> None:
    if attempt.mode != Mode.RACE:
        return
    race_id = _race_of(attempt.id)
    if attempt.status == Status.PLAYING:
        news.progressed(race_id, attempt)
        if not rooms.has_socket(race_id, attempt.player_id):
            _renew_once(race_id, attempt.player_id, int(time.time()) // presence.RENEWED_EVERY_S)
    else:
        news.changed(race_id)
        course.current(race_id)


@receiver(guest_joining)
def bring_seats_along(guest: Player, account: Player, **_: Any) -> None:
    lobby.leave_lonely_races(guest)
    guest.seats.exclude(race__in=account.seats.values("race")).update(player=account)


@lru_cache(maxsize=10_000)
def _race_of(attempt_id: str) -> str:
    return Seat.objects.values_list("race", flat=True).get(attempt=attempt_id)


@lru_cache(maxsize=10_000)
def _renew_once(race_id: str, player_id: str, period: int) -> None:
    """A move shows that a racer with no socket is there. Cached to one query a period."""
    presence.renew(race_id, [player_id])
