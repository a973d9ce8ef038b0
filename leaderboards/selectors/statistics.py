"""A player's statistics, and which of their games those count."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Count, Exists, F, Min, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Coalesce

from accounts.models import Player
from games import calendar
from games.models import Attempt, Deal, Mode, Status
from leaderboards.selectors.history_keys import CACHE_SIZE, HistoryKey, old_attempts_key
from races.models import Reason

# The cards can be studied during a pause, so only these wins have a time to compare.
TIMED_WIN = Q(status=Status.WON, pauses__isnull=True)
_WON = Q(status=Status.WON)
_END = Coalesce("ended_at", Value(datetime.max.replace(tzinfo=UTC)))
_WALKOVERS = (Reason.OTHERS_RESIGNED, Reason.OTHERS_AWAY)


class Totals(NamedTuple):
    played: int = 0
    won: int = 0
    dailies_won: int = 0
    fair_tries: int = 0
    fair_wins: int = 0
    fewest_moves: int | None = None
    best_time: timedelta | None = None

    def plus(self, other: "Totals") -> "Totals":
        counts = map(sum, zip(self[:-2], other[:-2], strict=True))
        pairs = zip(self[-2:], other[-2:], strict=True)
        bests = (min((each for each in pair if each is not None), default=None) for pair in pairs)
        return Totals._make((*counts, *bests))


def totals(player: Player, now: datetime) -> dict[str, Totals]:
    """By game, for those that the player has played."""
    key = old_attempts_key(player, calendar.day_at(now))
    since = calendar.opens_at(key.before)
    old = _old_totals(key)
    new = _totals(player.attempts.filter(started_at__gte=since), now)
    return {game: old.get(game, Totals()).plus(new.get(game, Totals())) for game in {*old, *new}}


def fair_tries(player: Player, game: str, now: datetime) -> QuerySet[Attempt]:
    return _fair(_played(player.attempts.filter(deal__game=game), now))


@lru_cache(CACHE_SIZE)
def _old_totals(key: HistoryKey) -> Mapping[str, Totals]:
    before = calendar.opens_at(key.before)
    return _totals(Attempt.objects.filter(player=key.player_id, started_at__lt=before), before)


def _totals(attempts: QuerySet[Attempt], now: datetime) -> dict[str, Totals]:
    played = _played(attempts, now)
    counts = played.values_list("deal__game").annotate(
        played=Count("pk"),
        won=Count("pk", filter=_WON),
        dailies_won=Count("date", filter=_WON & Q(mode=Mode.DAILY), distinct=True),
    )
    records = (
        _fair(played)
        .values_list("deal__game")
        .annotate(
            tries=Count("pk"),
            wins=Count("pk", filter=_WON),
            fewest=Min("moves", filter=_WON),
            time=Min(F("ended_at") - F("started_at"), filter=TIMED_WIN),
        )
    )
    by_game = {game: figures for game, *figures in records}
    return {game: Totals(*figures, *by_game.get(game, ())) for game, *figures in counts}


def _played(attempts: QuerySet[Attempt], now: datetime) -> QuerySet[Attempt]:
    """A game counts as played once it has a move in it, or has ended, unless it began part-way."""
    begun = Q(version__gt=0) | ~Q(status=Status.PLAYING) | Q(expires_at__lte=now)
    return attempts.filter(begun, voided=False, deal__part_way=False)


def _fair(played: QuerySet[Attempt]) -> QuerySet[Attempt]:
    """The games that count: the player's first on each deal, except assisted wins.

    Assisted losses count, or a hint would erase any loss. A game with no moves is still the first,
    since its cards could be studied. Resigning a race that one has already won is not a loss.
    """

    def own(field: str) -> OuterRef:
        return OuterRef(OuterRef(field))

    tries = Attempt.objects.alias(end=_END).filter(player=own("player"), deal=OuterRef("pk"))
    ended_first = Q(end__lt=own("end")) | Q(end=own("end"), pk__lt=own("pk"))
    earlier = Q(started_at__lt=own("started_at")) | Q(ended_first, started_at=own("started_at"))
    # By way of the deals, so that each look-up is one step of an index, however long the history.
    same_cards = Deal.objects.filter(
        game=OuterRef("deal__game"), fingerprint=OuterRef("deal__fingerprint")
    )
    firsts = played.alias(end=_END).exclude(
        Exists(same_cards.filter(Exists(tries.filter(earlier))))
    )
    aided_wins = _WON & Q(assisted=True)
    walkovers = Q(seat__reason__in=_WALKOVERS, seat__place=1) & ~_WON
    return firsts.exclude(aided_wins).exclude(walkovers)
