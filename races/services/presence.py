"""A racer is present for a short while after each sign of life, so a crash cannot leave one so."""

from collections.abc import Collection
from datetime import timedelta

from common import clock
from races import news
from races.models import Seat

LASTS = timedelta(seconds=15)
RENEWED_EVERY_S = 5


def renew(race_id: str, player_ids: Collection[str]) -> None:
    now = clock.now()
    seats = Seat.objects.filter(race=race_id, player__in=player_ids, race__is_closed=False)
    due = seats.filter(present_until__lte=now + LASTS - timedelta(seconds=RENEWED_EVERY_S))
    # Reading first spares the database a write on most calls.
    if until := list(due.values_list("present_until", flat=True)):
        due.update(present_until=now + LASTS)
        if min(until) <= now:
            news.changed(race_id)


def end(race_id: str, player_id: str) -> None:
    if Seat.objects.filter(race=race_id, player=player_id).update(present_until=clock.now()):
        news.changed(race_id)
