"""Hands out deals that a worker has proved winnable, and asks for more. It never searches."""

import random
import threading
import time
from collections.abc import Callable

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from common import clock
from common.errors import Code, Refusal
from common.http.ratelimit import is_first_caller
from common.http.threads import release_connection
from common.messaging.tasks import enqueue
from faceup_engine.game import Game
from games.models import Deal, Reserve, SeedKind
from games.services import deals

# Each game's reserve keeps this many deals for rated races only.
KEPT_FOR_RATED = 2
# A classroom that retries at this interval uses half of its address's Idempotency-Key limit.
RETRY_AFTER_S = 2
# A worker makes a batch of deals within this time, so a bot that starts games in a loop gets one.
MAX_WAIT_S = 0.8
_POLL_S = 0.05
_CANDIDATES = 50
_REUSABLE = 300  # the latest practice deals, which are reused when the reserve is empty

# Only a few requests wait for a deal, as each holds a thread. The rest are told to retry.
_waiting_slots = threading.BoundedSemaphore(4)


def not_ready(what: str) -> Refusal:
    message = f"{what} is being prepared."
    return Refusal(Code.UNAVAILABLE, message, retry_after=RETRY_AFTER_S, awaits_deal=True)


def request_deals(game: Game, level: int | None = None) -> None:
    """Queues at most one task a second. If it is lost, the client's retry queues another."""
    if is_first_caller(f"deals:{game.slug}:{level}", within_s=1):
        _wake_worker(*([game.slug, str(level)] if level else []))


def choose_for_practice(player: Player, game: Game, level: int | None) -> Deal:
    """A deal that is new to the player. It stays in reserve until it is `claim`ed."""
    what = "A deal of that difficulty" if level else "A new deal"
    return wait_briefly_for(what, lambda: _unseen_by(player, game, level))


def wait_briefly_for(what: str, find: Callable[[], Deal | None]) -> Deal:
    """Call it outside any transaction."""
    found = find()
    if found is None and _waiting_slots.acquire(blocking=False):
        try:
            gives_up_at = time.monotonic() + MAX_WAIT_S
            while found is None and time.monotonic() < gives_up_at:
                release_connection()
                time.sleep(_POLL_S)
                found = find()
        finally:
            _waiting_slots.release()
    if found is None:
        raise not_ready(what)
    return found


def claim(deal: Deal) -> bool:
    """Of two callers who saw the same deal, only one takes it out of the reserve."""
    reserved = Reserve.objects.filter(pk=deal.pk)
    # Reading first avoids a write for each of many players who are given the same deal.
    is_mine = reserved.exists() and bool(reserved.delete()[0])
    if is_mine:
        _wake_worker()
    return is_mine


def held(game: Game, kind: SeedKind) -> QuerySet[Deal]:
    """With a join, SQLite would go through all of the game's deals, and not the reserve."""
    of_the_game = Exists(Deal.objects.filter(pk=OuterRef("deal"), game=game.slug))
    reserved = Reserve.objects.filter(of_the_game, seed_kind=kind)
    return Deal.objects.filter(pk__in=reserved.values("deal"))


def has_for_race(game: Game, is_rated: bool) -> bool:
    return _for_race(game, is_rated).exists()


def take_for_race(game: Game, is_rated: bool) -> Deal | None:
    """Takes the oldest deal in the reserve."""
    return next(filter(claim, reversed(_for_race(game, is_rated))), None)


def put_back(deal: Deal) -> None:
    """For a race's deal whose cards nobody has been shown."""
    deals.set_live_until(deal, None)
    Reserve.objects.get_or_create(deal=deal, defaults={"seed_kind": SeedKind.SECRET})


def _for_race(game: Game, is_rated: bool) -> QuerySet[Deal]:
    """Unrated races never get the newest few, however many ask at once."""
    return held(game, SeedKind.SECRET).order_by("-pk")[0 if is_rated else KEPT_FOR_RATED :]


def _unseen_by(player: Player, game: Game, level: int | None) -> Deal | None:
    """Prefers a deal that nobody has played to one that other players have."""
    fits = ~Exists(player.attempts.filter(deal=OuterRef("pk"))) & ~Q(live_until__gt=clock.now())
    if level:
        fits &= Q(difficulty=level)
    reserved = held(game, SeedKind.NUMBERED).filter(fits)
    # Rating a deal costs ten times as much as certifying it, so rated ones are kept for a level.
    if found := _one_of(reserved if level else reserved.filter(difficulty=None)):
        return found
    request_deals(game, level)
    latest = Deal.objects.filter(game=game.slug, for_practice=True).order_by("-pk")[:_REUSABLE]
    used = Deal.objects.filter(fits, pk__in=latest.values("pk"), reserve=None)
    return _one_of(used) or _one_of(reserved)


def _one_of(candidates: QuerySet[Deal]) -> Deal | None:
    latest = list(candidates.order_by("-pk").values_list("pk", flat=True)[:_CANDIDATES])
    return Deal.objects.filter(pk=random.choice(latest)).first() if latest else None


def _wake_worker(*game_and_level: str) -> None:
    enqueue("games.make_deals", *game_and_level, expires_s=10)
