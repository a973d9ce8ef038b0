"""Moves a live site's races through time, for `Site.call`."""

from datetime import timedelta

from django.db.models import F

from common import clock
from games.models import Attempt
from races.models import Race, Seat


def stop_waiting(race_id):
    Race.objects.filter(pk=race_id).update(ready_by=clock.now())


def start_earlier(race_id, seconds):
    earlier = timedelta(seconds=seconds)
    Race.objects.filter(pk=race_id).update(
        starts_at=F("starts_at") - earlier, ends_at=F("ends_at") - earlier
    )
    Attempt.objects.filter(seat__race=race_id).update(
        **{name: F(name) - earlier for name in ("started_at", "expires_at", "ended_at")}
    )


def lengthen_absence(race_id, player_id, seconds):
    start_earlier(race_id, seconds)
    earlier = timedelta(seconds=seconds)
    Seat.objects.filter(race=race_id, player=player_id).update(
        seen_at=F("seen_at") - earlier, present_until=F("present_until") - earlier
    )
