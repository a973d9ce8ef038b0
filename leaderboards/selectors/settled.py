"""A player's older games seldom change, so each process keeps what it has worked out from them.

It keeps that under a stamp, which is cheap to read and differs once those games do. So nothing has
to expire, and only the games since last month began are read each time.
"""

from datetime import date, timedelta
from typing import NamedTuple

from accounts.models import Player
from games import calendar
from games.models import Status

PLAYERS_KEPT = 1_000


class Settled(NamedTuple):
    player_id: str
    before: date
    stamp: object


def settled_wins(player: Player, today: date) -> Settled:
    before = _last_month_began(today)
    count = player.wins.filter(date__lt=before).count()
    return Settled(player.pk, before, (count, _voided(player)) if count else ())


def settled_attempts(player: Player, today: date) -> Settled:
    before = _last_month_began(today)
    old = player.attempts.filter(started_at__lt=calendar.opens_at(before))
    in_play = old.filter(status=Status.PLAYING).values_list("pk", "version")
    return Settled(player.pk, before, (old.count(), _voided(player), frozenset(in_play)))


def _last_month_began(today: date) -> date:
    return (today.replace(day=1) - timedelta(1)).replace(day=1)


def _voided(player: Player) -> frozenset[str]:
    return frozenset(player.attempts.filter(voided=True).values_list("pk", flat=True))
