"""Ratings, by OpenSkill's Plackett-Luce model. Each race is applied once, in a recorded order."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from django.db import transaction
from django.db.models import Max
from openskill.models import PlackettLuce

from common.errors import invalid
from faceup_engine.variants import GAMES
from games.models import Attempt
from races import news
from races.models import NamedLock, Race, Rating, Seat
from races.replies import rating_json

_MODEL = PlackettLuce()
_ESTIMATE = ("mu", "sigma", "races")
_SHOWN = ("rating", "rating_change")
_BATCH = 200

Ratings = dict[str, Rating]  # in one game, by entrant


def rate_waiting() -> None:
    waiting = Race.objects.filter(is_rated=True, is_closed=True, rating_order=None)
    while waiting.exists():
        with transaction.atomic():
            NamedLock.hold("ratings")
            race = waiting.order_by("ends_at", "pk").first()
            if race is None:
                return
            named = [each for seat in race.lineup for each in (seat.entrant, seat.heir)]
            stored = Rating.objects.filter(game=race.game, entrant__in=named)
            ratings = {each.entrant: each for each in stored}
            for rating in _apply(race, race.lineup, ratings):
                rating.save(update_fields=_ESTIMATE if rating.pk else None)
            Seat.objects.bulk_update(race.lineup, _SHOWN)
            last = Race.objects.aggregate(last=Max("rating_order", default=0))["last"]
            Race.objects.filter(pk=race.pk).update(rating_order=last + 1)
            news.changed(race.id)


def rebuild() -> None:
    with transaction.atomic():
        NamedLock.hold("ratings")
        for game in GAMES:
            _rate_afresh(game)
    rate_waiting()


@transaction.atomic
def set_voided(race: Race, voided: bool) -> None:
    """Every later rating in its game becomes what it would have been. It can be undone."""
    NamedLock.hold("ratings")
    if not Race.objects.filter(pk=race.pk, is_closed=True, is_dealt=True).update(is_voided=voided):
        raise invalid("id", "Only a race that was run, and is over, can be voided.")
    Attempt.objects.filter(seat__race=race).update(voided=voided)
    if race.is_rated:
        _rate_afresh(race.game)
    news.changed(race.id)


def _rate_afresh(game: str) -> None:
    """Works in memory, and writes only what comes out differently."""
    seats = Seat.objects.filter(race__game=game, race__rating_order__isnull=False)
    needed = seats.select_related("race").only(
        *("player", "entrant", "heir", "place", *_SHOWN),
        *("race__game", "race__league", "race__is_voided"),
    )
    ratings, changed = Ratings(), list[Seat]()
    shown, estimate = attrgetter(*_SHOWN), attrgetter(*_ESTIMATE)
    in_order = needed.order_by("race__rating_order", "pk").iterator()
    for race, group in groupby(in_order, attrgetter("race")):
        before = {seat: shown(seat) for seat in group}
        _apply(race, [*before], ratings)
        changed += [seat for seat, was in before.items() if shown(seat) != was]
    Seat.objects.bulk_update(changed, _SHOWN, batch_size=_BATCH)
    for stored in Rating.objects.filter(game=game):
        if (fresh := ratings.pop(stored.entrant, None)) is None:
            stored.delete()
        elif estimate(fresh) != estimate(stored):
            stored.mu, stored.sigma, stored.races = estimate(fresh)
            stored.save(update_fields=_ESTIMATE)
    Rating.objects.bulk_create(ratings.values(), batch_size=_BATCH)


def _apply(race: Race, seats: Sequence[Seat], ratings: Ratings) -> list[Rating]:
    """Changes the seats and the ratings in memory. Returns the ratings that moved."""

    def standing_of(entrant: str) -> Rating:
        return ratings.get(entrant) or Rating()

    if race.is_voided:
        for seat in seats:
            seat.rating = rating_json(standing_of(seat.heir or seat.entrant))
            seat.rating_change = None
        return []
    rated = [ratings.setdefault(seat.entrant, _first_rating(race, seat)) for seat in seats]
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in rated]
    outcome = _MODEL.rate(teams, ranks=[float(seat.place or 0) for seat in seats])
    for seat, rating, (estimate,) in zip(seats, rated, outcome, strict=True):
        before = rating.points
        rating.mu, rating.sigma, rating.races = estimate.mu, estimate.sigma, rating.races + 1
        seat.rating, seat.rating_change = rating_json(rating), rating.points - before
        if seat.heir:
            # The seat now bears the account's name, and the race was not rated for the account.
            seat.rating, seat.rating_change = rating_json(standing_of(seat.heir)), 0
    return rated


def _first_rating(race: Race, seat: Seat) -> Rating:
    # A guest's seat may since have joined an account, but its rating does not.
    own = seat.player_id if seat.player_id == seat.entrant else None
    return Rating(entrant=seat.entrant, game=race.game, league=race.league, player_id=own)
