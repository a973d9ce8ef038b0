"""Who is placed where and why, and when a race that has been dealt is over. Writes nothing."""

from datetime import datetime, timedelta
from typing import NamedTuple

from games.models import Status
from races.models import Race, Reason, Seat

LONGEST_ABSENCE = timedelta(seconds=60)
_UNFINISHED = (Status.PLAYING, Status.EXPIRED)


class Placing(NamedTuple):
    place: int
    reason: Reason


def certain(race: Race) -> dict[Seat, Placing]:
    """The places that nothing to come can change: in a closed race, all of them."""
    merits = sorted(map(_merit, race.lineup))
    in_play = [seat for seat in race.lineup if seat.is_playing]
    open_to_change = in_play if len(in_play) > 1 else []
    return {
        seat: Placing(merits.index(_merit(seat)) + 1, _reason(race, seat))
        for seat in race.lineup
        if seat not in open_to_change
    }


def over_at(race: Race) -> datetime:
    """When it ends, unless somebody finishes, resigns or shows that they are there before then."""
    assert race.starts_at
    assert race.ends_at
    start = race.starts_at

    def last_to_stop(seats: list[Seat]) -> datetime:
        return start + timedelta(milliseconds=max(seat.progress.ended_ms or 0 for seat in seats))

    real = [seat for seat in race.lineup if seat.script is None]
    in_play = [seat for seat in race.lineup if seat.is_playing]
    awaited = [seat for seat in real if seat.is_playing]
    if not awaited:
        # Nobody is kept waiting for a script to run out.
        return last_to_stop(real)
    if len(in_play) > 1:
        return race.ends_at
    last_seen = max(start, awaited[0].seen_at)
    return min(race.ends_at, max(last_to_stop(race.lineup), last_seen + LONGEST_ABSENCE))


def _merit(seat: Seat) -> tuple[int, ...]:
    """Lower is better: winners by time, the others by cards home, then whoever resigned."""
    status, home, _, ended_ms = seat.progress
    if status == Status.WON:
        return 0, ended_ms or 0
    if status == Status.RESIGNED:
        # One who has been placed resigned before one who has not, whatever two clocks may say.
        return 2, seat.place or 0, -(ended_ms or 0)
    return 1, -home


def _reason(race: Race, seat: Seat) -> Reason:
    status, rivals = seat.progress.status, [rival for rival in race.lineup if rival != seat]
    if status == Status.WON:
        return Reason.FINISHED
    if all(
        rival.progress.status == Status.RESIGNED and _merit(rival) > _merit(seat)
        for rival in rivals
    ):
        return Reason.OTHERS_RESIGNED
    if status == Status.RESIGNED:
        return Reason.RESIGNED
    if seat.script is None and race.ended_early:
        return Reason.AWAY
    if any(rival.progress.status in _UNFINISHED for rival in rivals):
        return Reason.CARDS_HOME
    return Reason.OUTRUN
