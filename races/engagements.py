"""Where else a player is seated. Nobody is dealt into two races at once. Writes nothing."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q, QuerySet

from accounts.models import Player
from common.errors import Code, Refusal
from games.models import Status
from races.models import Race, Seat


def in_lobbies(player_ids: Iterable[str]) -> QuerySet[Seat]:
    """Their seats in races that have yet to count down."""
    lobbies = Race.objects.filter(is_closed=False, starts_at=None)
    return Seat.objects.filter(player__in=player_ids, race__in=lobbies)


def in_play(player_ids: Iterable[str], now: datetime) -> QuerySet[Seat]:
    """Their seats in a countdown, or at a game that they have neither won nor resigned."""
    begun = Race.objects.filter(is_closed=False, ends_at__gt=now)
    unfinished = Q(attempt=None) | Q(attempt__status=Status.PLAYING)
    return Seat.objects.filter(unfinished, player__in=player_ids, race__in=begun)


def racing_elsewhere(race: Race, now: datetime) -> list[Seat]:
    busy = set(in_play(race.player_ids, now).exclude(race=race).values_list("player", flat=True))
    return [seat for seat in race.lineup if seat.player_id in busy]


def refuse_if_racing(player: Player, now: datetime) -> None:
    for seat in in_play([player.id], now):
        message = "You are still in another race. Finish it or leave it first."
        raise Refusal(Code.LIMIT_REACHED, message, race=seat.race_id)
