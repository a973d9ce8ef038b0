"""Makes deals and certifies them: the solver proves each one winnable. Only workers import this."""

import logging
import secrets
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from django.db import IntegrityError, transaction
from django.dispatch import Signal

from common import clock
from common.http.threads import release_connection
from faceup_engine.dealing import deal
from faceup_engine.game import Game
from faceup_solver.process import certify_in_child, difficulty_in_child
from faceup_solver.verdict import LEVELS, Certificate, SolverFailed
from games import calendar
from games.models import Daily, Deal, Reserve, SeedKind
from games.offer import featured_on, offered
from games.services import dailies, deals, pars, reserve

logger = logging.getLogger(__name__)

# Sent with `game`, once the deals are committed.
race_deals_added = Signal()

RESERVE = 8  # of each kind for each game, refilled once half have gone
RESERVE_PER_LEVEL = 2
HIGHEST_NUMBERED_SEED = 999_999
_SEEDS_PER_BATCH = 200
_MOST_RATED = 40
_MOST_RATED_ON_DEMAND = 6  # few, because reviews wait while they are rated


def restock() -> None:
    """Today's dailies, the featured first, then a batch for each low reserve, emptiest first."""
    games, today = offered(), calendar.today()
    todays = Daily.objects.filter(game__in=list(games), date=today)
    published = set(todays.values_list("game", flat=True))
    reserved = Reserve.objects.values_list("deal__game", "seed_kind", "deal__difficulty")
    held = Counter(
        (slug, kind) for slug, kind, level in reserved if kind == SeedKind.SECRET or not level
    )
    in_turn = dict.fromkeys([featured_on(today).slug, *games])
    needs: list[tuple[str, SeedKind | None]] = [(s, None) for s in in_turn if s not in published]
    needs += sorted(
        ((slug, kind) for slug in games for kind in SeedKind if held[slug, kind] <= RESERVE // 2),
        key=held.__getitem__,
    )
    failed = set()
    for slug, kind in needs:
        try:
            if slug in failed:
                continue
            if kind:
                add_to_reserve(games[slug], kind, RESERVE - held[slug, kind])
            else:
                publish(games[slug], today, certify(games[slug], SeedKind.SECRET, 1)[0])
        except SolverFailed as error:
            logger.error("No deal of %s was made, and it will be tried again: %s", slug, error)
            failed.add(slug)


def certify(game: Game, kind: SeedKind, count: int) -> list[Certificate]:
    """Finds up to `count` winnable seeds, and at least one. Call it outside any transaction."""
    release_connection()
    return certify_in_child(game, [random_seed(kind) for _ in range(_SEEDS_PER_BATCH)], count)


def add_to_reserve(game: Game, kind: SeedKind, count: int) -> None:
    certificates = certify(game, kind, count)
    with transaction.atomic():
        for certificate in certificates:
            _reserve(game, kind, certificate)
    if kind is SeedKind.SECRET:
        race_deals_added.send(None, game=game)


def certify_at_level(game: Game, level: int) -> Certificate | None:
    """A secret deal, if one of the few that are rated has that difficulty."""
    rated = _rated(game, SeedKind.SECRET, _MOST_RATED_ON_DEMAND)
    return next((certificate for certificate, found in rated if found == level), None)


def publish(game: Game, day: date, certificate: Certificate, level: int | None = None) -> None:
    """If two workers race, the unique constraint keeps one deal."""
    with suppress(IntegrityError), transaction.atomic():
        stored = deals.store_certified(game, certificate, calendar.final_at(day), level)
        Daily.objects.create(game=game.slug, date=day, deal=stored)
        pars.request(stored, due=calendar.opens_at(day))


def days_to_publish(game: Game) -> list[date]:
    today = calendar.today()
    published = Daily.objects.filter(game=game.slug, date__gt=today).values_list("date", flat=True)
    week = {today + timedelta(days) for days in range(1, dailies.DAYS_AHEAD + 1)}
    return sorted(week - set(published))


def publish_ahead(game: Game) -> None:
    """Publishes next week's dailies. Each rated deal goes to the first day with its difficulty."""
    wanted, rated = days_to_publish(game), rated_for_dailies(game)
    try:
        while wanted and (found := next(rated, None)):
            if day := dailies.first_at_level(wanted, found[1]):
                publish(game, day, *found)
                wanted.remove(day)
    except SolverFailed as error:
        logger.error("The coming dailies of %s may miss their difficulty: %s", game.slug, error)
    for day in wanted:
        publish(game, day, certify(game, SeedKind.SECRET, 1)[0])


def rated_for_dailies(game: Game) -> Iterator[tuple[Certificate, int]]:
    """Secret deals with their levels: nearly always enough to find a week's among them."""
    return _rated(game, SeedKind.SECRET, _MOST_RATED)


def levels_short(game: Game) -> Counter[int]:
    """How many deals each difficulty lacks."""
    held = Counter(reserve.held(game, SeedKind.NUMBERED).values_list("difficulty", flat=True))
    return Counter({level: RESERVE_PER_LEVEL - held[level] for level in LEVELS}) + Counter()


def stock_levels(game: Game, asked_for: int | None = None) -> None:
    """Fills each difficulty's reserve. With `asked_for`, it stops at one deal of that level."""
    short = levels_short(game)
    rated = _rated(game, SeedKind.NUMBERED, _MOST_RATED_ON_DEMAND if asked_for else _MOST_RATED)

    def is_done() -> bool:
        return short[asked_for] < RESERVE_PER_LEVEL if asked_for else not short.total()

    while not is_done() and (found := next(rated, None)):
        certificate, level = found
        if short[level]:
            short[level] -= 1
            with transaction.atomic():
                stored = _reserve(game, SeedKind.NUMBERED, certificate, level)
                pars.request(stored, clock.now() + pars.WHEN_IDLE)


def _rated(game: Game, kind: SeedKind, most: int) -> Iterator[tuple[Certificate, int]]:
    for _ in range(most):
        (certificate,) = certify(game, kind, 1)
        yield certificate, difficulty_in_child(game, deal(game, certificate.seed))


def _reserve(game: Game, kind: SeedKind, found: Certificate, level: int | None = None) -> Deal:
    stored = deals.store_certified(game, found, level=level, for_practice=kind is SeedKind.NUMBERED)
    Reserve.objects.get_or_create(deal=stored, defaults={"seed_kind": kind})
    return stored


def random_seed(kind: SeedKind) -> str:
    if kind is SeedKind.NUMBERED:
        return str(1 + secrets.randbelow(HIGHEST_NUMBERED_SEED))
    # The letter keeps an all-digit seed from being read as a number.
    return "s" + secrets.token_hex(16)
