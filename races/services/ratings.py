"""Ratings, by OpenSkill's Plackett-Luce model. Each race is applied once, in a recorded order."""

from django.db import transaction
from django.db.models import Max
from openskill.models import PlackettLuce

from races import news, selectors
from races.models import NamedLock, Race, Rating
from races.replies import rating_json

_MODEL = PlackettLuce()


def rate_waiting() -> None:
    waiting = Race.objects.filter(is_rated=True, is_closed=True, rating_order=None)
    while True:
        with transaction.atomic():
            NamedLock.hold("ratings")
            race = waiting.order_by("ends_at", "pk").first()
            if race is None:
                return
            _apply(race)
            last = Race.objects.aggregate(last=Max("rating_order", default=0))["last"]
            Race.objects.filter(pk=race.pk).update(rating_order=last + 1)
            news.changed(race.id)


def rebuild() -> None:
    with transaction.atomic():
        NamedLock.hold("ratings")
        Rating.objects.all().delete()
        for race in Race.objects.exclude(rating_order=None).order_by("rating_order").iterator():
            _apply(race)
    rate_waiting()


def _apply(race: Race) -> None:
    ratings = [
        Rating.objects.get_or_create(
            entrant=seat.entrant,
            game=race.game,
            # A guest's seat may since have joined an account, but its rating does not.
            defaults={
                "league": race.league,
                "player": seat.player if seat.player_id == seat.entrant else None,
            },
        )[0]
        for seat in race.lineup
    ]
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    outcome = _MODEL.rate(teams, ranks=[float(seat.place or 0) for seat in race.lineup])
    for seat, rating, (estimate,) in zip(race.lineup, ratings, outcome, strict=True):
        before = rating.points
        rating.mu, rating.sigma, rating.races = estimate.mu, estimate.sigma, rating.races + 1
        rating.save(update_fields=["mu", "sigma", "races"])
        seat.rating, seat.rating_change = rating_json(rating), rating.points - before
        if seat.heir:
            # The seat now bears the account's name, and the race was not rated for the account.
            seat.rating, seat.rating_change = (
                rating_json(selectors.rating_of(seat.heir, race.game)),
                0,
            )
        seat.save(update_fields=["rating", "rating_change"])
