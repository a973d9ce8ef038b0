"""Cache keys for figures computed from a player's older games, which seldom change.

A key holds a fingerprint that is cheap to read and changes when those games do. So nothing has to
expire, and only the games since the start of last month are read each time.
"""

from datetime import date, timedelta
from typing import NamedTuple

from accounts.models import Player
from common import sql
from games import calendar
from games.models import Status

CACHE_SIZE = 1_000


class HistoryKey(NamedTuple):
    player_id: str
    before: date
    fingerprint: object


def old_wins_key(player: Player, today: date) -> HistoryKey:
    before = _start_of_last_month(today)
    query = "SELECT count(*) FROM leaderboards_win WHERE player_id = %s AND date < %s"
    [(count,)] = sql.select(query, [player.pk, before])
    return HistoryKey(player.pk, before, (count, _voided(player)) if count else ())


def old_attempts_key(player: Player, today: date) -> HistoryKey:
    before = _start_of_last_month(today)
    old = player.attempts.filter(started_at__lt=calendar.opens_at(before))
    in_play = old.filter(status=Status.PLAYING).values_list("pk", "version")
    return HistoryKey(player.pk, before, (old.count(), _voided(player), frozenset(in_play)))


def _start_of_last_month(today: date) -> date:
    return (today.replace(day=1) - timedelta(1)).replace(day=1)


def _voided(player: Player) -> frozenset[str]:
    return frozenset(player.attempts.filter(voided=True).values_list("pk", flat=True))
