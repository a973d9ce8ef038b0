import time
from functools import lru_cache
from typing import Any

from django.db.models import Exists, OuterRef
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import guest_merging
from common import clock
from games.models import Attempt, Mode, Status
from games.signals import attempt_changed
from races import engagements, news, rooms
from races.models import Kind, Seat
from races.services import hosting, lobby, presence, progress, results


@receiver(attempt_changed)
def tell_rivals(attempt: Attempt, is_scripted: bool, **_: Any) -> None:
    if attempt.mode != Mode.RACE:
        return
    race_id = _race_of(attempt.id)
    if attempt.status == Status.PLAYING:
        news.progressed(race_id, attempt)
        if not rooms.has_socket(race_id, attempt.player_id):
            _renew_once(race_id, attempt.player_id, int(time.time()))
    else:
        news.changed(race_id)
        # A script moves only inside `up_to_date`, which goes on to settle the race itself.
        if not is_scripted:
            progress.up_to_date(race_id)


@receiver(guest_merging)
def bring_seats_along(guest: Player, account: Player, **_: Any) -> None:
    # A search is for the guest's own rating, and the account may have one of its own.
    lobby.withdraw(engagements.in_lobbies([guest.id]).filter(race__kind=Kind.QUICK))
    hosting.pass_to_account(guest, account)
    seats = guest.seats.exclude(Exists(account.seats.filter(race=OuterRef("race"))))
    in_open_races = seats.filter(race__is_closed=False)
    for race_id in in_open_races.values_list("race", flat=True):
        news.changed(race_id)
    in_open_races.update(heir=account.id)
    seats.update(player=account)


@receiver(pre_delete, sender=Player)
def keep_results(instance: Player, **_: Any) -> None:
    results.keep_progress_of(instance)


@lru_cache(maxsize=10_000)
def _race_of(attempt_id: str) -> str:
    return Seat.objects.values_list("race", flat=True).get(attempt=attempt_id)


@lru_cache(maxsize=10_000)
def _renew_once(race_id: str, player_id: str, second: int) -> None:
    """A move shows that a racer with no socket is there. Cached to one query a second."""
    presence.renew(race_id, [player_id], clock.now())
