"""Racers' presence. It expires unless it is renewed, so a crash leaves nobody shown as present."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Q

from common import clock
from races import news
from races.models import Seat

LASTS = timedelta(seconds=15)
RENEWED_EVERY_S = 5
# Once the cards are out, an absence can end the race, so it is timed more closely.
_RENEWED_IN_PLAY_S = 1


def renew(race_id: str, player_ids: Collection[str], seen_at: datetime) -> None:
    """A delayed heartbeat from before the player disconnected is ignored."""

    def last_renewed(seconds_ago: int) -> Q:
        return Q(present_until__lte=seen_at + LASTS - timedelta(seconds=seconds_ago))

    due = Seat.objects.filter(
        last_renewed(RENEWED_EVERY_S) | last_renewed(_RENEWED_IN_PLAY_S) & Q(attempt__isnull=False),
        race=race_id,
        player__in=player_ids,
        race__is_closed=False,
        seen_at__lte=seen_at,
    )
    # Reading first spares the database a write on most calls.
    if until := list(due.values_list("present_until", flat=True)):
        due.update(seen_at=seen_at, present_until=seen_at + LASTS)
        if min(until) <= seen_at:
            news.changed(race_id)


def end(race_id: str, player_id: str) -> None:
    now = clock.now()
    if Seat.objects.filter(race=race_id, player=player_id).update(seen_at=now, present_until=now):
        news.changed(race_id)
