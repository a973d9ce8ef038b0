"""One certified deal per game per day."""

import threading
from collections import defaultdict
from contextlib import suppress
from datetime import date, timedelta

from django.db import IntegrityError, transaction

from common import clock
from common.errors import Code, Refusal
from games import calendar
from games.engine.game import Game
from games.engine.variants import GAMES
from games.models import Daily
from games.services import deals
from games.solver.certify import SeedKind

DAYS_AHEAD = 7

# Spares a crowd of first requests from each running a search. Between processes,
# the unique constraint picks one deal.
_publishing: defaultdict[tuple[str, date], threading.Lock] = defaultdict(threading.Lock)


def daily_on(game: Game, day: date, today: date) -> Daily:
    """Today's is made on demand. Days to come are secret, and days gone are never made up."""
    if day > today:
        raise Refusal(Code.NOT_FOUND, f"The daily for {day} is not out yet. Days follow UTC.")
    daily = publish(game, day) if day == today else _stored(game, day)
    if daily is None:
        raise Refusal(Code.NOT_FOUND, f"This site had no {game.name} daily on {day}.")
    return daily


def publish(game: Game, day: date) -> Daily:
    if daily := _stored(game, day):
        return daily
    deals.release_connection()
    with _publishing[game.slug, day]:
        if _stored(game, day) is None:
            certificate = deals.search(game, SeedKind.SECRET)
            with suppress(IntegrityError), transaction.atomic():
                deal = deals.store_certified(game, certificate, calendar.final_at(day))
                Daily.objects.create(game=game.slug, date=day, deal=deal)
    return Daily.objects.select_related("deal").get(game=game.slug, date=day)


def publish_week() -> None:
    today = clock.now().date()
    for days in range(DAYS_AHEAD + 1):
        for game in GAMES.values():
            publish(game, today + timedelta(days))


def _stored(game: Game, day: date) -> Daily | None:
    return Daily.objects.select_related("deal").filter(game=game.slug, date=day).first()
