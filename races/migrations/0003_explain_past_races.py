"""Gives races that are already closed their reasons and ratings. Their places stay."""

from bisect import bisect
from collections import defaultdict
from datetime import datetime, timedelta
from operator import itemgetter
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef


def time_presence(apps: Any, _: Any) -> None:
    seats = apps.get_model("races", "Seat").objects
    seats.update(seen_at=F("present_until") - timedelta(seconds=15))


def give_reasons(apps: Any, _: Any) -> None:
    placed = apps.get_model("races", "Seat").objects.exclude(place=None)
    rivals = placed.filter(race=OuterRef("race")).exclude(pk=OuterRef("pk"))
    # Where a deleted player's game ended cannot be known, unless a rival was placed lower:
    # then they had not resigned, and so in a race that ended early they had won.
    for seat in placed.filter(Exists(rivals.filter(place__gt=OuterRef("place"))), attempt=None):
        race = seat.race
        if race.ends_at - race.starts_at < timedelta(seconds=race.time_limit_s):
            seat.reason, seat.kept_progress = "finished", {"status": "won", "home": 52}
        else:
            seat.kept_progress = {"status": "expired"}
        seat.save(update_fields=["reason", "kept_progress"])

    placed.filter(attempt__status="won").update(reason="finished")
    placed.filter(attempt__status="resigned").update(reason="resigned")
    unfinished = placed.filter(attempt__status="expired")
    unfinished.filter(place=1).update(reason="others_resigned")
    unfinished.filter(place__gt=1).update(reason="outrun")
    unfinished.filter(Exists(rivals.filter(attempt__status="expired"))).update(reason="cards_home")


def give_ratings(apps: Any, _: Any) -> None:
    """A rating is 1500 and the sum of its changes."""
    all_seats = apps.get_model("races", "Seat").objects
    seats = all_seats.filter(race__kind="quick", race__is_closed=True, race__is_dealt=True)
    # Unrated races come last, when each player's history is whole.
    in_order = seats.order_by(F("race__rating_order").asc(nulls_last=True))
    history: dict[tuple[str, str], list[tuple[datetime, int]]] = defaultdict(list)
    columns = ("pk", "entrant", "race__game", "race__ends_at", "rating_change")
    for pk, entrant, game, ends_at, change in in_order.values_list(*columns):
        past = history[entrant, game]
        if change is not None:
            past.append((ends_at, change + (past[-1][1] if past else 1500)))
        races = len(past) if change is not None else bisect(past, ends_at, key=itemgetter(0))
        points = past[races - 1][1] if races else 1500
        rating = {"rating": points, "provisional": races < 5, "races": races}
        all_seats.filter(pk=pk).update(rating=rating)


class Migration(migrations.Migration):
    dependencies = [("races", "0002_results_that_last")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (time_presence, give_reasons, give_ratings)
    ]
