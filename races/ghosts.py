"""Finds wins to race against, among a bounded number of the latest."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db.models import F, QuerySet

from accounts.models import Player
from common import clock
from games import calendar
from games.models import Attempt, Mode, Status

WINS_LOOKED_AT = 1_000
_CANDIDATES = 50
_LONGEST_RECORDING = 1_000
_LONGEST_LIVE = timedelta(days=1) + calendar.GRACE


def candidates(player: Player, game: str, time_limit_s: int) -> list[str]:
    """Attempt ids, the latest first."""
    for wins in _searches(player, [game], time_limit_s):
        if found := list(wins.order_by("-ended_at").values_list("pk", flat=True)[:_CANDIDATES]):
            return found
    return []


def has_one(player: Player | None, game: str, time_limit_s: int) -> bool:
    """With no player, whether a new guest could race one."""
    return any(wins.exists() for wins in _searches(player, [game], time_limit_s))


def games_with_one(player: Player | None, games: list[str], time_limit_s: int) -> set[str]:
    """As `has_one` for each, in the queries of one."""
    searches = _searches(player, games, time_limit_s)
    return {
        game for wins in searches for game in wins.values_list("deal__game", flat=True).distinct()
    }


def _searches(
    player: Player | None, games: list[str], time_limit_s: int
) -> Iterator[QuerySet[Attempt]]:
    now, is_bot = clock.now(), player is not None and player.bot
    shortest = 0 if is_bot else settings.HUMAN_MIN_SECONDS
    fit = (
        Attempt.objects.filter(assisted=False, voided=False, version__lte=_LONGEST_RECORDING)
        .filter(pauses__isnull=True)
        .filter(player__bot=is_bot, player__hidden=False, seat__script__isnull=True)
        .filter(ended_at__gte=F("started_at") + timedelta(seconds=shortest))
        .filter(ended_at__lt=F("started_at") + timedelta(seconds=time_limit_s))
        .filter(deal__game__in=games, deal__seed__isnull=False)
        .exclude(deal__live_until__gt=now)
        .exclude(deal__attempts__mode=Mode.TOURNAMENT)
    )
    if player:
        fit = fit.exclude(deal__in=player.attempts.values("deal"))
    # On a busy day, all of the latest wins may be of a daily that is still live.
    for until in (now, now - _LONGEST_LIVE):
        latest = Attempt.objects.filter(status=Status.WON, ended_at__lte=until)
        times = latest.order_by("-ended_at").values_list("ended_at", flat=True)
        # A range of the index: given a subquery of ids, PostgreSQL may read every attempt.
        since = times[WINS_LOOKED_AT - 1 :].first()
        yield fit & (latest.filter(ended_at__gte=since) if since else latest)
