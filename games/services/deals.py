"""Deals by seed, and certified ones from the solver."""

import logging
import threading
from datetime import datetime

from django.db import connection, transaction

from common.background import enqueue
from common.errors import Code, Refusal
from games.engine.dealing import deal
from games.engine.game import Game
from games.engine.layouts import fingerprint
from games.engine.notation import format_line
from games.models import Deal, Reserve
from games.solver.certify import Certificate, NoDealFound, SeedKind
from games.solver.process import certify_in_child

logger = logging.getLogger(__name__)

RESERVE_SIZES = {SeedKind.SECRET: 8, SeedKind.NUMBERED: 5}
_searches = threading.BoundedSemaphore(3)


def deal_with_seed(game: Game, seed: str) -> Deal:
    board = deal(game, seed)
    cards = {"board": board.to_json(), "fingerprint": fingerprint(game, board)}
    return Deal.objects.get_or_create(game=game.slug, seed=seed, defaults=cards)[0]


def search(game: Game, kind: SeedKind) -> Certificate:
    """Takes about a second, so call it outside any transaction."""
    release_connection()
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


def store_certified(
    game: Game, certificate: Certificate, live_until: datetime | None = None
) -> Deal:
    stored = deal_with_seed(game, certificate.seed)
    stored.solution = stored.solution or format_line(certificate.line)
    stored.live_until = live_until
    stored.save(update_fields=["solution", "live_until"])
    return stored


def set_live_until(deal: Deal, moment: datetime | None) -> None:
    deal.live_until = moment
    deal.save(update_fields=["live_until"])


def take_reserved(game: Game, kind: SeedKind) -> Deal | None:
    enqueue("games.solver.fill_reserve")
    for reserved in _reserve(game, kind):
        # Of two callers who saw the same row, only one deletes it.
        if Reserve.objects.filter(pk=reserved.pk).delete()[0]:
            return reserved
    return None


def take_winnable(game: Game, kind: SeedKind) -> Deal:
    return take_reserved(game, kind) or store_certified(game, search(game, kind))


def add_to_reserve(game: Game, kind: SeedKind) -> None:
    certificate = search(game, kind)
    with transaction.atomic():
        deal = store_certified(game, certificate)
        Reserve.objects.get_or_create(deal=deal, defaults={"seed_kind": kind})


def fill_reserve(game: Game) -> None:
    for kind, size in RESERVE_SIZES.items():
        for _ in range(size - len(_reserve(game, kind))):
            add_to_reserve(game, kind)


def _reserve(game: Game, kind: SeedKind) -> list[Deal]:
    return list(Deal.objects.filter(game=game.slug, reserve__seed_kind=kind).order_by("pk"))
