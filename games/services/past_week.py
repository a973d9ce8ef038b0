"""Gives a new site's archive a week of deals, which nobody has played. Only workers import this."""

from contextlib import suppress
from datetime import date, timedelta

from django.conf import settings
from django.db import IntegrityError, transaction

from common import clock
from faceup_engine.game import Game
from faceup_solver.verdict import Certificate
from games import calendar
from games.models import Daily, SeedKind
from games.services import dailies, deals, par_searches, supply

DAYS = 7
# Whole searches would take five CPU minutes over nine games, for slightly shorter lines.
_SHARE_OF_A_PAR_SEARCH = 0.02


def days_missing(game: Game) -> list[date]:
    """Only days of the week before the game's first real daily. Later gaps are never filled."""
    if not settings.PAST_WEEK:
        return []
    now = clock.now()
    today = calendar.day_at(now)
    published = Daily.objects.filter(game=game.slug, date__lte=today).order_by("date")
    earliest = dict(published.values_list("date", "deal__live_until")[: DAYS + 1])
    made = {day for day, live_until in earliest.items() if live_until == calendar.opens_at(day)}
    first_day = min(earliest.keys() - made, default=None)
    if first_day is None or not (made or today - first_day <= timedelta(DAYS)):
        return []
    week = {first_day - timedelta(back) for back in range(1, DAYS + 1)}
    # Yesterday waits until it is final, or it would look like a ranked daily.
    return sorted((day for day in week - made if calendar.final_at(day) <= now), reverse=True)


def fill(game: Game) -> None:
    """Rating a deal is costly, so one whose level suits no past day is used for a future one."""
    past, coming = days_missing(game), supply.days_to_publish(game)
    rated = supply.rated_for_dailies(game)
    while past and (found := next(rated, None)):
        if day := dailies.first_at_level(past, found[1]):
            _publish(game, day, *found)
        elif day := dailies.first_at_level(coming, found[1]):
            supply.publish(game, day, *found)
        # Read again, as another worker may be filling the same days.
        past, coming = days_missing(game), supply.days_to_publish(game)
    for day in past:
        _publish(game, day, supply.certify(game, SeedKind.SECRET, 1)[0])


def _publish(game: Game, day: date, certificate: Certificate, level: int | None = None) -> None:
    """The deal stops being live as its day opens. That is how it differs from a real daily."""
    deal = deals.store_certified(game, certificate, calendar.opens_at(day), level)
    par_searches.set_par(deal, settings.PAR_SECONDS * _SHARE_OF_A_PAR_SEARCH)
    # If two workers race, the unique constraint keeps one deal. Clean-up deletes the other.
    with suppress(IntegrityError), transaction.atomic():
        Daily.objects.create(game=game.slug, date=day, deal=deal)
