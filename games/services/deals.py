"""Deals by seed or layout, and certified ones from the solver."""

import logging
import threading
from datetime import datetime

from django.db import connection, transaction

from accounts.models import Player
from common.errors import Code, Refusal
from faceup_engine.dealing import deal
from faceup_engine.game import Game
from faceup_engine.layouts import BadLayout, fingerprint, parse_layout
from faceup_engine.notation import format_line
from faceup_solver.certify import Certificate, NoDealFound, SeedKind
from faceup_solver.process import certify_at_level_in_child, certify_in_child
from games.models import Deal, Reserve
from messaging.tasks import enqueue

logger = logging.getLogger(__name__)

# Of each game's deals for races. The solver replaces these before any others.
KEPT_FOR_RATED = 2

_searches = threading.BoundedSemaphore(3)


def deal_with_seed(game: Game, seed: str) -> Deal:
    board = deal(game, seed)
    cards = {"board": board.to_json(), "fingerprint": fingerprint(game, board)}
    return Deal.objects.get_or_create(game=game.slug, seed=seed, defaults=cards)[0]


def deal_with_layout(game: Game, text: str) -> Deal:
    """Never the seeded deal with the same cards, whose seed may be a secret."""
    try:
        board = parse_layout(game, text)
    except BadLayout as error:
        raise Refusal(Code.BAD_LAYOUT, str(error), line=error.line) from None
    kin = {"game": game.slug, "seed": None, "fingerprint": fingerprint(game, board)}
    same = next((known for known in Deal.objects.filter(**kin) if known.start == board), None)
    return same or Deal.objects.create(**kin, board=board.to_json())


def search(game: Game, kind: SeedKind, level: int | None = None) -> Certificate:
    """Takes about a second, so call it outside any transaction.

    Only a worker may ask for a level, which needs the compiled solver.
    """
    release_connection()
    if level:
        return certify_at_level_in_child(game, kind, level)
    try:
        with _searches:
            return certify_in_child(game, kind)
    except NoDealFound as error:
        logger.error("No deal of %s could be certified: %s", game.name, error)
        raise Refusal(Code.UNAVAILABLE, "No deal is ready. Try again.", retry_after=5) from error


def release_connection() -> None:
    """Gives the connection back before a long wait: moves need the pool more."""
    if not connection.in_atomic_block:
        connection.close()


def wake_solver() -> None:
    # The schedule calls it too, so a wake-up that has had to wait is of no use.
    enqueue("games.solver.prepare_deals", expires_s=10)


def store_certified(
    game: Game,
    certificate: Certificate,
    live_until: datetime | None = None,
    level: int | None = None,
) -> Deal:
    stored = deal_with_seed(game, certificate.seed)
    stored.solution = stored.solution or format_line(certificate.line)
    stored.live_until, stored.difficulty = live_until, stored.difficulty or level
    stored.save(update_fields=["solution", "live_until", "difficulty"])
    return stored


def set_live_until(deal: Deal, moment: datetime | None) -> None:
    deal.live_until = moment
    deal.save(update_fields=["live_until"])


def take_reserved(
    game: Game, kind: SeedKind, level: int | None = None, leaving: int = 0
) -> Deal | None:
    """The oldest, and never one of the newest `leaving`, however many callers ask at once."""
    wake_solver()
    reserve = Deal.objects.filter(game=game.slug, reserve__seed_kind=kind)
    if level:
        reserve = reserve.filter(difficulty=level)
    for reserved in reversed(reserve.order_by("-pk")[leaving:]):
        # Of two callers who saw the same row, only one deletes it.
        if Reserve.objects.filter(pk=reserved.pk).delete()[0]:
            return reserved
    return None


def take_for_race(game: Game, is_rated: bool) -> Deal | None:
    return take_reserved(game, SeedKind.SECRET, leaving=0 if is_rated else KEPT_FOR_RATED)


def put_back(deal: Deal) -> None:
    """For a race's deal whose cards nobody has been shown."""
    set_live_until(deal, None)
    Reserve.objects.get_or_create(deal=deal, defaults={"seed_kind": SeedKind.SECRET})


def find(game: Game, kind: SeedKind) -> Deal:
    """Searches for one on the spot."""
    return store_certified(game, search(game, kind))


def take_winnable(game: Game, kind: SeedKind) -> Deal:
    return take_reserved(game, kind) or find(game, kind)


def take_at_level(player: Player, game: Game, level: int) -> Deal:
    """From the reserve, or else a numbered deal that others have had and this player has not."""
    rated = Deal.objects.filter(game=game.slug, difficulty=level, seed__regex=r"^[0-9]+$")
    unseen = rated.exclude(solution="").exclude(pk__in=player.attempts.values("deal"))
    found = take_reserved(game, SeedKind.NUMBERED, level) or unseen.filter(live_until=None).last()
    if found is None:
        message = "A deal of that difficulty is being prepared. Try again in a moment."
        raise Refusal(Code.UNAVAILABLE, message, retry_after=3)
    return found


def add_to_reserve(game: Game, kind: SeedKind, level: int | None = None) -> Deal:
    certificate = search(game, kind, level)
    with transaction.atomic():
        deal = store_certified(game, certificate, level=level)
        Reserve.objects.get_or_create(deal=deal, defaults={"seed_kind": kind})
    return deal
