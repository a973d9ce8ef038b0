"""Brings a race up to the present. Every reader does so first, so none depends on a worker."""

import logging
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db import IntegrityError, transaction

from accounts.models import Player
from common import clock
from common.background import enqueue
from common.errors import Code, Refusal, invalid
from games.engine.variants import GAMES
from games.models import League, Mode, Status
from games.services import attempts, deals
from games.solver.certify import SeedKind
from races import limits, news, selectors
from races.models import Kind, Phase, Race, Seat
from races.services import lobby, matchmaking, opponents

logger = logging.getLogger(__name__)


def current(race_id: str) -> Race:
    while _step(race := selectors.race_with_id(race_id), clock.now()):
        pass
    return race


def next_event_at(race: Race, now: datetime) -> datetime | None:
    """When the race will next change with nobody doing anything."""
    if race.is_closed:
        return None
    moments = [race.ready_by, race.starts_at, race.ends_at or race.lobby_until]
    for seat in race.lineup:
        moments += [opponents.next_move_at(seat), seat.present_until]
    return min((moment for moment in moments if moment and moment >= now), default=None)


def sweep() -> None:
    for race_id in Race.objects.filter(is_closed=False).values_list("pk", flat=True):
        try:
            current(race_id)
        except Exception:
            logger.exception("Race %s could not be brought up to date", race_id)


def challenge(player: Player, game: str, opponent: str, time_limit_s: int) -> Race:
    prepared = opponents.prepare(player, game, opponent, time_limit_s)
    with transaction.atomic():
        lobby.leave_lonely_races(player)
        return opponents.set_up(player, game, opponent, prepared, time_limit_s=time_limit_s)


def leave(player: Player, race_id: str) -> None:
    """Free before the start. After it, leaving is resigning."""
    if lobby.leave_before_start(player, race_id):
        return
    seat = current(race_id).seat_of(player)
    if seat and seat.attempt_id and seat.is_playing:
        with suppress(Refusal):
            attempts.resign(player, seat.attempt_id)


def rematch(player: Player, race_id: str) -> str:
    """Seats the player, ready, in the one race that follows this one."""
    race = current(race_id)
    if race.seat_of(player) is None:
        raise Refusal(Code.NOT_FOUND, "Only those who raced can ask for a rematch.")
    if race.phase(clock.now()) is not Phase.FINISHED:
        raise invalid("id", "A rematch follows a race that has finished.")
    followers = Race.objects.filter(rematch_of=race)
    # A copy is iterated, or the questions below would be answered from its rows.
    for stale in followers.all():
        if current(stale.id).phase(clock.now()) is Phase.CANCELLED:
            followers.filter(pk=stale.pk).update(rematch_of=None)
    if not followers.exists():
        _create_rematch(player, race)
    follower = followers.get()
    lobby.join(player, follower.id)
    lobby.get_ready(player, follower.id)
    return follower.id


def _create_rematch(player: Player, race: Race) -> None:
    limits.NEW_RACES.spend(player.id)
    terms: dict[str, Any] = {
        "rematch_of": race,
        "series": race.series,
        "time_limit_s": race.time_limit_s,
    }
    prepared = race.opponent and opponents.prepare(
        player, race.game, race.opponent, race.time_limit_s
    )
    # Of two who press at once, the second fails on rematch_of and joins the first.
    with suppress(IntegrityError), transaction.atomic():
        if prepared:
            opponents.set_up(player, race.game, race.opponent, prepared, **terms)
        else:
            follower = lobby.new_race(race.game, Kind.INVITED, capacity=len(race.lineup), **terms)
            lobby.sit(follower, player, ready=True)
        news.changed(race.id)


def _step(race: Race, now: datetime) -> bool:
    """Does one thing that is due, if any is."""
    if race.is_closed:
        return False
    if race.starts_at is None or race.ends_at is None:
        return _step_lobby(race, now)
    if now < race.starts_at:
        return False
    if not race.is_dealt:
        _deal(race.id)
        return True
    over_at = _over_at(race)
    for seat in race.lineup:
        opponents.play_due_moves(seat, until=min(now, over_at or race.ends_at))
    if over_at is None and now < race.ends_at:
        return False
    _settle(race.id)
    return True


def _step_lobby(race: Race, now: datetime) -> bool:
    deadline = min(race.ready_by or race.lobby_until, race.lobby_until)
    if now >= deadline or any(lobby.has_gone(race, seat, now) for seat in race.lineup):
        with lobby.locked(race.id) as (race, now):
            lobby.review(race, now)
        if lobby.lacks_deal(race, now):
            deals.add_to_reserve(GAMES[race.game], SeedKind.SECRET)
        return True
    return race.kind == Kind.QUICK and matchmaking.pair(race.game, race.league)


def _deal(race_id: str) -> None:
    """Attempts exist only from the start on, so no route can show their cards early."""
    with lobby.locked(race_id) as (race, now):
        if race.is_dealt or not race.deal or not race.starts_at or now < race.starts_at:
            return
        race.is_dealt = True
        for seat in race.lineup:
            if seat.player:
                seat.attempt = attempts.begin(
                    seat.player, race.deal, Mode.RACE, race.starts_at, expires_at=race.ends_at
                )
                seat.save(update_fields=["attempt"])


def _over_at(race: Race) -> datetime | None:
    """When the last real player stopped. Nobody is kept waiting for a script to run out."""
    real = [seat for seat in race.lineup if seat.script is None]
    if any(seat.is_playing for seat in real):
        return None
    ends = [seat.attempt.ended_at for seat in real if seat.attempt and seat.attempt.ended_at]
    return max(ends, default=race.starts_at)


def _settle(race_id: str) -> None:
    with lobby.locked(race_id) as (race, _):
        if race.is_closed or race.deal is None or race.ends_at is None:
            return
        race.ends_at = _over_at(race) or race.ends_at
        # A move still in flight now either has landed or never will, so what is read next is final.
        attempts.expire_at(
            [seat.attempt_id for seat in race.lineup if seat.attempt_id], race.ends_at
        )
        del race.lineup
        places = selectors.places(race)
        for seat in race.lineup:
            seat.place = places[seat.pk]
            seat.save(update_fields=["place"])
        race.is_closed = True
        race.is_rated = race.is_rated and not any(map(_is_too_fast, race.lineup))
        if race.kind != Kind.GHOST:
            deals.set_live_until(race.deal, race.ends_at)
        if race.is_rated:
            enqueue("races.rate")


def _is_too_fast(seat: Seat) -> bool:
    attempt, player = seat.attempt, seat.player
    if not (attempt and player and attempt.ended_at and attempt.status == Status.WON):
        return False
    return League.of_win(player, attempt.elapsed_ms(attempt.ended_at)) != League.of_player(player)
