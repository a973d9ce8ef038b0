"""One certified deal per game per day."""

import logging
import threading
from collections import defaultdict
from contextlib import suppress
from datetime import date, timedelta

from django.db import IntegrityError, transaction

from common.errors import Code, Refusal
from faceup_engine.game import Game
from faceup_solver.certify import SeedKind
from faceup_solver.verdict import SolverFailed
from games import calendar, selectors
from games.models import Daily
from games.services import deals, pars

logger = logging.getLogger(__name__)

DAYS_AHEAD = 7
LEVEL_BY_WEEKDAY = (1, 2, 2, 3, 4, 5, 5)

# Spares a crowd of first requests from each running a search. Between processes,
# the unique constraint picks one deal.
_publishing: defaultdict[tuple[str, date], threading.Lock] = defaultdict(threading.Lock)


def daily_named(game: str, when: str, today: date) -> Daily:
    day = calendar.parse_day(when, today)
    if day is None:
        raise Refusal(Code.NOT_FOUND, calendar.DAY_FORMS)
    return daily_on(selectors.game_named(game), day, today)


def daily_on(game: Game, day: date, today: date) -> Daily:
    """Today's is made on demand. Days to come are secret, and days gone are never made up."""
    if day > today:
        raise Refusal(Code.NOT_FOUND, f"The daily for {day} is not out yet. Days follow UTC.")
    daily = publish(game, day) if day == today else _stored(game, day)
    if daily is None:
        raise Refusal(Code.NOT_FOUND, f"This site had no {game.name} daily on {day}.")
    return daily


def publish(game: Game, day: date, level: int | None = None) -> Daily:
    if daily := _stored(game, day):
        return daily
    deals.release_connection()
    with _publishing[game.slug, day]:
        if _stored(game, day) is None:
            certificate = deals.search(game, SeedKind.SECRET, level)
            with suppress(IntegrityError), transaction.atomic():
                deal = deals.store_certified(game, certificate, calendar.final_at(day), level)
                Daily.objects.create(game=game.slug, date=day, deal=deal)
                pars.request(deal, due=calendar.opens_at(day - timedelta(1)))
    return Daily.objects.select_related("deal").get(game=game.slug, date=day)


def publish_ahead(game: Game, day: date) -> None:
    try:
        publish(game, day, LEVEL_BY_WEEKDAY[day.weekday()])
    except SolverFailed as error:
        logger.error("The daily for %s may miss its difficulty: %s", day, error)
        publish(game, day)


def _stored(game: Game, day: date) -> Daily | None:
    return Daily.objects.select_related("deal").filter(game=game.slug, date=day).first()
