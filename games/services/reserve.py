"""Hands out the deals that a worker has certified, and calls for more. It never searches."""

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

# Of each game's deals for races.
KEPT_FOR_RATED = 2
# A classroom that asks this often uses half of what its address may send with an Idempotency-Key.
RETRY_AFTER_S = 2
# A batch takes less than this, so a program that starts games in a loop is not refused.
PATIENCE_S = 0.8
_LOOKS_EVERY_S = 0.05
_CANDIDATES = 50
_LOOKED_AT = 300  # of the latest practice deals, when the reserve has none

# A crowd is answered at once instead, and holds no threads.
_patient_callers = threading.BoundedSemaphore(4)


def not_ready(what: str) -> Refusal:
    message = f"{what} is being prepared."
    return Refusal(Code.UNAVAILABLE, message, retry_after=RETRY_AFTER_S, awaits_deal=True)


def call_for_deals(game: Game, level: int | None = None) -> None:
    """Whoever waits calls again, so one call a second does for a crowd, and may be lost."""
    if is_first_caller(f"deals:{game.slug}:{level}", within_s=1):
        _wake_worker(*([game.slug, str(level)] if level else []))


def choose_for_practice(player: Player, game: Game, level: int | None) -> Deal:
    """A deal that is new to the player. It stays in reserve until it is `claim`ed."""
    what = "A deal of that difficulty" if level else "A new deal"
    return wait_briefly_for(what, lambda: _unseen_by(player, game, level))


def wait_briefly_for(what: str, look: Callable[[], Deal | None]) -> Deal:
    """Call it outside any transaction."""
    found = look()
    if found is None and _patient_callers.acquire(blocking=False):
        try:
            gives_up_at = time.monotonic() + PATIENCE_S
            while found is None and time.monotonic() < gives_up_at:
                release_connection()
                time.sleep(_LOOKS_EVERY_S)
                found = look()
        finally:
            _patient_callers.release()
    if found is None:
        raise not_ready(what)
    return found


def claim(deal: Deal) -> bool:
    """Of two callers who saw the same deal, only one takes it out of the reserve."""
    reserved = Reserve.objects.filter(pk=deal.pk)
    # Reading first spares a crowd that shares its deals a write each.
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
    """The oldest."""
    return next(filter(claim, reversed(_for_race(game, is_rated))), None)


def put_back(deal: Deal) -> None:
    """For a race's deal whose cards nobody has been shown."""
    deals.set_live_until(deal, None)
    Reserve.objects.get_or_create(deal=deal, defaults={"seed_kind": SeedKind.SECRET})


def _for_race(game: Game, is_rated: bool) -> QuerySet[Deal]:
    """Unrated races never get the newest few, however many ask at once."""
    return held(game, SeedKind.SECRET).order_by("-pk")[0 if is_rated else KEPT_FOR_RATED :]


def _unseen_by(player: Player, game: Game, level: int | None) -> Deal | None:
    """One that nobody has had, or else one that others have."""
    fits = ~Exists(player.attempts.filter(deal=OuterRef("pk"))) & ~Q(live_until__gt=clock.now())
    if level:
        fits &= Q(difficulty=level)
    reserved = held(game, SeedKind.NUMBERED).filter(fits)
    # Rating a deal costs ten times as much as certifying it, so rated ones go to those who ask.
    if found := _one_of(reserved if level else reserved.filter(difficulty=None)):
        return found
    call_for_deals(game, level)
    latest = Deal.objects.filter(game=game.slug, for_practice=True).order_by("-pk")[:_LOOKED_AT]
    used = Deal.objects.filter(fits, pk__in=latest.values("pk"), reserve=None)
    return _one_of(used) or _one_of(reserved)


def _one_of(candidates: QuerySet[Deal]) -> Deal | None:
    latest = list(candidates.order_by("-pk").values_list("pk", flat=True)[:_CANDIDATES])
    return Deal.objects.filter(pk=random.choice(latest)).first() if latest else None


def _wake_worker(*game_and_level: str) -> None:
    enqueue("games.make_deals", *game_and_level, expires_s=10)
