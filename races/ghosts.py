"""Finds wins to race against, among a bounded number of the latest."""

from collections.abc import Iterator
from datetime import datetime

from django.conf import settings
from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q

from accounts.models import Player
from common import clock
from games import calendar
from games.models import Attempt, Mode, Status

WINS_LOOKED_AT = 1_000
_CANDIDATES = 50
_LONGEST_RECORDING = 1_000


def candidates(player: Player | None, game: str, time_limit_s: int) -> list[str]:
    """Attempt ids, the latest first. With no player, those that a new guest could race."""
    for until in _window_ends():
        if found := [pk for pk, _ in _recordings(player, [game], time_limit_s, until)]:
            return found[:_CANDIDATES]
    return []


def has_one(player: Player | None, game: str, time_limit_s: int) -> bool:
    return bool(candidates(player, game, time_limit_s))


def games_with_one(player: Player | None, games: list[str], time_limit_s: int) -> set[str]:
    """As `has_one` for each, in the queries of one."""
    found = set[str]()
    for until in _window_ends():
        if lacking := [game for game in games if game not in found]:
            found.update(game for _, game in _recordings(player, lacking, time_limit_s, until))
    return found


def _window_ends() -> tuple[datetime, datetime]:
    """On a busy day, all of the latest wins may be of a daily that is still live."""
    now = clock.now()
    return now, now - calendar.LONGEST_LIVE


def _recordings(
    player: Player | None, games: list[str], time_limit_s: int, until: datetime
) -> Iterator[tuple[str, str]]:
    """The id and the game of each."""
    is_bot = player is not None and player.bot
    fits = (
        Q(deal__game__in=games, deal__seed__isnull=False, deal__in_tournament__isnull=True)
        & (Q(deal__live_until__isnull=True) | Q(deal__live_until__lte=clock.now()))
        & Q(assisted=False, voided=False, version__lte=_LONGEST_RECORDING, pauses__isnull=True)
        & Q(player__bot=is_bot, player__hidden=False, seat__script__isnull=True)
        & ~Q(mode=Mode.TOURNAMENT)
    )
    if player:
        fits &= Q(~Exists(player.attempts.filter(deal=OuterRef("deal"))))
    # The test is a column and not a filter, so that the database has just one way to run this:
    # down the index of wins, as far as the limit.
    latest = Attempt.objects.filter(status=Status.WON, ended_at__lte=until).order_by("-ended_at")
    rows = latest.annotate(fits=ExpressionWrapper(fits, BooleanField())).values_list(
        "fits", "pk", "deal__game", "started_at", "ended_at"
    )
    shortest_s = 0 if is_bot else settings.HUMAN_MIN_SECONDS
    for is_fit, pk, game, started_at, ended_at in rows[:WINS_LOOKED_AT]:
        if (
            is_fit
            and ended_at
            and shortest_s <= (ended_at - started_at).total_seconds() < time_limit_s
        ):
            yield pk, game
