"""Stores the turns of the day, so that a change of time zone moves only those that lie ahead.

Every process follows the stored zone, whatever its own setting, and reads it again each minute.
A change spares every day that opens within the hour, so all agree on a day before it begins.
"""

import logging
from dataclasses import replace
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction

from common import clock
from faceup_engine.variants import GAMES
from games import calendar
from games.models import Daily, DayTurn, DayZone
from games.services import deals, pars
from games.turns import Turns

logger = logging.getLogger(__name__)

READ_EVERY_S = 60
NOTICE = timedelta(hours=1)


def read() -> None:
    """Brings this process's calendar up to date. A site that was never served has none stored."""
    if zone := DayZone.objects.first():
        calendar.follow(_stored(zone))


def keep(new_zone: ZoneInfo | None = None) -> None:
    """Stores the turns that are due, and follows them. A starting server gives its own zone."""
    with transaction.atomic():
        row, _ = DayZone.objects.select_for_update().get_or_create(
            pk=1, defaults={"name": settings.DAY_ZONE.key}
        )
        now, known = clock.now(), _stored(row)
        turns = known.fixed(now, until=now + NOTICE)
        DayTurn.objects.bulk_create(
            DayTurn(day=turns.first_day + timedelta(index), opens_at=turns.stored[index])
            for index in range(len(known.stored), len(turns.stored))
        )
        if new_zone and new_zone.key != row.name:
            row.name, turns = new_zone.key, replace(turns, zone=new_zone)
            row.save()
            _announce(turns)
        # Each time, since a worker may have published some before it heard of a change.
        # Today's too, unless its end was stored already.
        today, is_end_known = turns.day_at(now), known.stored and known.stored[-1] > now
        _retime_dailies(turns, today + timedelta(1) if is_end_known else today)
    calendar.follow(turns)


def _stored(zone: DayZone) -> Turns:
    rows = dict(DayTurn.objects.order_by("day").values_list("day", "opens_at"))
    return Turns(ZoneInfo(zone.name), min(rows, default=date.min), tuple(rows.values()))


def _retime_dailies(turns: Turns, first_day: date) -> None:
    """They are made days ahead, and each must stay secret until its day is final."""
    coming = Daily.objects.filter(game__in=list(GAMES), date__gte=first_day)
    for daily in coming.select_related("deal").defer("deal__board", "deal__solution"):
        final_at = turns.opens_at(daily.date + timedelta(1)) + calendar.GRACE
        if daily.deal.live_until != final_at:
            deals.set_live_until(daily.deal, final_at)
            pars.request(daily.deal, due=turns.opens_at(daily.date))


def _announce(turns: Turns) -> None:
    day = turns.first_day + timedelta(len(turns.stored))
    while turns.opens_at(day) != Turns(turns.zone).opens_at(day):
        day += timedelta(1)
    logger.warning(
        "FACEUP_DAY_ZONE has changed. From %s, days open at midnight in %s.", day, turns.zone
    )
