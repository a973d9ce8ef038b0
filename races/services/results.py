"""Stores a race's result, so that later events cannot change it."""

from datetime import datetime

from accounts.models import Player
from common import clock
from common.errors import Code, Refusal, invalid
from common.messaging.tasks import enqueue
from games.models import League, Status
from games.services import arrivals, attempts, deals
from races import places, replies, selectors
from races.models import Kind, Race, Reason, Seat
from races.services import lobby


def is_due(race: Race, now: datetime) -> bool:
    return now >= places.over_at(race) or bool(_newly_placed(race))


def awaits_moves(race: Race, now: datetime) -> bool:
    """True while a move that could change the places has arrived, and is not stored yet."""
    stopped = [seat.attempt.ended_at for seat in race.lineup if seat.attempt]
    over_at = places.over_at(race)
    by = over_at if now >= over_at else max(filter(None, stopped), default=now)
    in_play = {seat.attempt_id for seat in race.lineup if seat.is_playing}
    return bool(in_play and in_play & arrivals.attempts_awaiting(by))


def settle(race_id: str) -> None:
    """Stores the places that are certain, and closes the race if it is over."""
    with lobby.locked(race_id) as (race, now):
        if race.is_closed or awaits_moves(race, now):
            return
        if now >= (over_at := places.over_at(race)):
            _close(race, over_at, places.claimant_by_resigning(race))
        _store_places(race)


def claim(player: Player, race_id: str) -> None:
    """Ends the race for a racer who is ahead of rivals who are all away. Safe to repeat."""
    asked_at = clock.now()
    dealt = [seat.attempt_id for seat in selectors.race_with_id(race_id).lineup if seat.attempt_id]
    arrivals.wait_for(dealt, asked_at)
    with lobby.locked(race_id) as (race, _):
        seat = race.seat_of(player)
        if seat is None:
            raise Refusal(Code.NOT_FOUND, "You have no seat in this race.")
        if race.is_dealt and (race.is_closed or asked_at >= places.over_at(race)):
            return
        if not seat.is_playing:
            raise invalid("id", "Only a racer who is still playing can claim the race.")
        allowed_at = places.claimable_at(race, seat)
        if allowed_at is None or asked_at < allowed_at:
            raise invalid(
                "id",
                "You can claim the race only when everyone else who is still playing "
                "has fewer cards home than you, and has been away for a minute.",
            )
        _close(race, asked_at, seat)
        _store_places(race)


def _newly_placed(race: Race) -> dict[Seat, places.Placing]:
    placings = places.final_placings(race).items()
    return {seat: placing for seat, placing in placings if (seat.place, seat.reason) != placing}


def _store_places(race: Race) -> None:
    for seat, placing in _newly_placed(race).items():
        seat.place, seat.reason = placing
        seat.save(update_fields=["place", "reason"])


def _close(race: Race, over_at: datetime, claimant: Seat | None) -> None:
    if claimant:
        claimant.reason = Reason.OTHERS_AWAY
        claimant.save(update_fields=["reason"])
    race.ends_at, race.is_closed = over_at, True
    # A move still in flight now either has landed or never will, so what is read next is final.
    attempts.expire_at([seat.attempt_id for seat in race.lineup if seat.attempt_id], over_at)
    del race.lineup
    if race.is_hosted:
        race.removed.clear()
    for seat, rating in replies.ratings_in(race).items():
        seat.rating = rating
        seat.save(update_fields=["rating"])
    race.is_rated = race.is_rated and not any(map(_is_too_fast, race.lineup))
    if race.deal and race.kind != Kind.GHOST:
        deals.set_live_until(race.deal, over_at)
    if race.is_rated:
        enqueue("races.rate")


def _is_too_fast(seat: Seat) -> bool:
    status, _, _, ended_ms = seat.progress
    if seat.player is None or status != Status.WON:
        return False
    return League.of_win(seat.player, ended_ms or 0) != League.of_player(seat.player)
