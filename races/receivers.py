import time
from functools import lru_cache
from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merging, history_erasing, history_merging, players_leaving
from common import clock
from games.models import Attempt, Mode, Status
from games.signals import attempt_changed
from races import news, rooms
from races.models import Seat
from races.services import departures, lifecycle, merging, presence


@receiver(attempt_changed)
def notify_rivals(attempt: Attempt, is_scripted: bool, **_: Any) -> None:
    if attempt.mode != Mode.RACE or not (race_id := _race_of(attempt.id)):
        return
    if attempt.status == Status.PLAYING:
        news.progressed(race_id, attempt)
        if not rooms.has_socket(race_id, attempt.player_id):
            _renew_once(race_id, attempt.player_id, int(time.time()))
    else:
        news.changed(race_id)
        # The house bot and ghosts move only inside `up_to_date`, which then settles the race.
        if not is_scripted:
            lifecycle.up_to_date(race_id)


@receiver(guest_merging)
def merge_open_seats(guest: Player, account: Player, **_: Any) -> None:
    merging.merge_open_seats(guest, account)


@receiver(history_merging)
def merge_past_seats(guest: Player, account_id: str, **_: Any) -> None:
    merging.merge_past_seats(guest, account_id)


@receiver(players_leaving)
def leave_open_races(players: list[Player], **_: Any) -> None:
    departures.leave_open_races(players)


@receiver(history_erasing)
def leave_past_races(player: Player, **_: Any) -> None:
    departures.leave_past_races(player)


@lru_cache(maxsize=10_000)
def _race_of(attempt_id: str) -> str | None:
    """None if its player has just been deleted."""
    return Seat.objects.filter(attempt=attempt_id).values_list("race", flat=True).first()


@lru_cache(maxsize=10_000)
def _renew_once(race_id: str, player_id: str, second: int) -> None:
    """Marks a racer with no socket as present. `second` is a cache key, for one query a second."""
    presence.renew(race_id, [player_id], clock.now())
