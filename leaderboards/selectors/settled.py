"""A player's older games seldom change, so each process keeps what it has worked out from them.

It keeps that under a stamp, which is cheap to read and differs once those games do. So nothing has
to expire, and only the games since last month began are read each time.
"""

from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet

from accounts.models import Player
from common.prepared import Prepared
from games import calendar
from games.models import Attempt, Status
from leaderboards.models import Win

PLAYERS_KEPT = 1_000


class Settled(NamedTuple):
    player_id: str
    before: date
    stamp: object


def settled_wins(player: Player, today: date) -> Settled:
    before = _last_month_began(today)
    count = _wins_before.rows(player.pk, before)
    return Settled(player.pk, before, (*count, *_voided.rows(player.pk)) if count else ())


def settled_attempts(player: Player, today: date) -> Settled:
    before = _last_month_began(today)
    old = player.attempts.filter(started_at__lt=calendar.opens_at(before))
    in_play = old.filter(status=Status.PLAYING).values_list("pk", "version")
    return Settled(player.pk, before, (old.count(), *_voided.rows(player.pk), frozenset(in_play)))


def _last_month_began(today: date) -> date:
    return (today.replace(day=1) - timedelta(1)).replace(day=1)


@Prepared
def _wins_before(player_id: str, day: date) -> QuerySet[Any, Any]:
    wins = Win.objects.filter(player=player_id, date__lt=day)
    return wins.values_list("player").annotate(Count("date"))


@Prepared
def _voided(player_id: str) -> QuerySet[Any, Any]:
    return Attempt.objects.filter(player=player_id, voided=True).values_list("pk")
