"""Compares a reader's win with a shared one. Times are compared only between first tries."""

from enum import StrEnum
from typing import NamedTuple

from accounts.models import Player
from games.models import Attempt, Hold, Mode, Status
from pages.times import time_among


class Measure(StrEnum):
    TIME = "time"
    MOVES = "moves"


class Comparison(NamedTuple):
    own: Attempt
    by: Measure | None  # None if either had help
    lead: int  # above 0 if the reader did better
    own_time: str = ""  # both only if they are compared by time
    their_time: str = ""


def compare(shared: Attempt, reader: Player, own_id: str | None = None) -> Comparison | None:
    """With the reader's win of that id, or else with the one that is most like the shared win."""
    wins = reader.attempts.filter(deal=shared.deal_id, status=Status.WON, voided=False)
    wins = wins.exclude(hold=Hold.HELD)
    wins = wins.filter(pk=own_id) if own_id else wins
    earliest = wins.order_by("started_at").first()
    if earliest is None or reader.id == shared.player_id:
        return None
    if has_fair_time(shared) and has_fair_time(earliest):
        own_ms, their_ms = _time_of(earliest), _time_of(shared)
        times = time_among(own_ms, [their_ms]), time_among(their_ms, [own_ms])
        return Comparison(earliest, Measure.TIME, their_ms - own_ms, *times)
    own = wins.order_by("assisted", "moves", "started_at").first() or earliest
    if shared.assisted or own.assisted:
        return Comparison(own, None, 0)
    return Comparison(own, Measure.MOVES, shared.moves - own.moves)


def has_fair_time(win: Attempt) -> bool:
    return not win.assisted and not win.pauses and is_first_try(win)


def is_first_try(attempt: Attempt) -> bool:
    if attempt.mode == Mode.DAILY:
        return attempt.first
    on_the_deal = Attempt.objects.filter(player=attempt.player_id, deal=attempt.deal_id)
    return not on_the_deal.filter(started_at__lt=attempt.started_at).exists()


def _time_of(win: Attempt) -> int:
    return win.elapsed_ms(win.ended_at or win.started_at)
