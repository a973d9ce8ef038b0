"""How a player stands in today's and yesterday's dailies, in one query for all games."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from enum import StrEnum
from typing import Any, NamedTuple

from django.utils.translation import gettext, ngettext

from accounts.models import Player
from common import clock
from faceup_engine.board import Board
from games import calendar
from games.models import Attempt, Mode, Status
from pages.filters import short_duration

_TRIES = f"""
    SELECT attempt.id, game, date, status, voided, hold, moves, replay_id,
        started_at, ended_at, expires_at
    FROM games_attempt AS attempt JOIN games_deal AS deal ON deal.id = deal_id
    WHERE player_id = %s AND mode = '{Mode.DAILY}' AND started_at >= %s
    ORDER BY started_at, attempt.id"""


class Stage(StrEnum):
    IN_PLAY = "in_play"
    WON = "won"
    HELD = "held"
    VOIDED = "voided"
    LOST = "lost"


class OwnDaily(NamedTuple):
    """Of a player's tries at one daily, the one that its table shows."""

    stage: Stage
    attempt: Attempt

    @property
    def time(self) -> str:
        assert self.attempt.ended_at
        return short_duration(clock.ms_between(self.attempt.started_at, self.attempt.ended_at))

    @property
    def cards_home(self) -> int:
        """It takes a query."""
        return Board.from_json(self.attempt.board).cards_home

    @property
    def summary(self) -> str:
        match self.stage:
            case Stage.IN_PLAY if moves := self.attempt.moves:
                return ngettext("In play · %d move", "In play · %d moves", moves) % moves
            case Stage.IN_PLAY:
                return gettext("In play")
            case Stage.WON:
                return gettext("Won in %s") % self.time
            case Stage.HELD:
                return gettext("Your win is held")
            case Stage.VOIDED:
                return gettext("Your win was voided")
            case Stage.LOST:
                return gettext("Not won yet")


def own_dailies(player: Player, since: date, now: datetime) -> dict[date, dict[str, OwnDaily]]:
    """By day, and then by game, in the order in which they were begun."""
    tries = defaultdict[tuple[date, str], list[Attempt]](list)
    attempt: Any  # with the deal's `game`
    for attempt in Attempt.objects.raw(_TRIES, [player.pk, calendar.opens_at(since)]):
        tries[attempt.date, attempt.game].append(attempt)
    found: dict[date, dict[str, OwnDaily]] = {}
    for (day, game), own in tries.items():
        found.setdefault(day, {})[game] = main_try(own, now)
    return found


def main_try(tries: Sequence[Attempt], now: datetime) -> OwnDaily:
    """They come oldest first. A voided win goes before the latest, as it tells its player so."""
    if in_play := [each for each in tries if each.status_at(now) is Status.PLAYING]:
        return OwnDaily(Stage.IN_PLAY, in_play[0])
    if wins := [each for each in tries if each.status == Status.WON and not each.voided]:
        return OwnDaily(Stage.HELD if wins[0].is_held else Stage.WON, wins[0])
    if voided := [each for each in tries if each.voided]:
        return OwnDaily(Stage.VOIDED, voided[-1])
    return OwnDaily(Stage.LOST, tries[-1])
