"""The one race that follows another, for those who raced."""

from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction

from accounts.models import Player
from common import clock
from common.errors import Code, Refusal, invalid
from races import engagements, limits, news, selectors
from races.models import Kind, Phase, Race
from races.services import lifecycle, lobby, opponents


def enter(player: Player, race_id: str) -> str:
    """Seats the player, ready, and returns the rematch's id."""
    race = lifecycle.up_to_date(race_id)
    if race.seat_of(player) is None:
        raise Refusal(Code.NOT_FOUND, "Only those who raced can ask for a rematch.")
    if race.phase(clock.now()) is not Phase.FINISHED:
        raise invalid("id", "A rematch follows a race that has finished.")
    followers = Race.objects.filter(rematch_of=race)
    # Iterate a copy, or the queries below would use this queryset's cached rows.
    for stale in followers.all():
        if lifecycle.up_to_date(stale.id).phase(clock.now()) is Phase.CANCELLED:
            followers.filter(pk=stale.pk).update(rematch_of=None)
    if not followers.filter(seats__player=player).exists():
        engagements.refuse_if_racing(player, clock.now())
    if not followers.exists():
        _create(player, race)
    follower = followers.get()
    lobby.join(player, follower.id)
    lobby.get_ready(player, follower.id)
    return follower.id


def _create(player: Player, race: Race) -> None:
    if not selectors.has_rivals_left(race):
        raise Refusal(Code.NOT_FOUND, "Everyone else in this race has left the site.")
    limits.NEW_RACES.spend(player.id)
    terms: dict[str, Any] = {
        "rematch_of": race,
        "series": race.series,
        "time_limit_s": race.time_limit_s,
        "is_hosted": race.is_hosted,
    }
    # Of two who press at once, the second fails on rematch_of and joins the first.
    with suppress(IntegrityError):
        if race.opponent:
            opponents.challenge(player, race.game, race.opponent, **terms)
        else:
            _invite(player, race, terms)
        news.changed(race.id)


@transaction.atomic
def _invite(player: Player, race: Race, terms: dict[str, Any]) -> None:
    follower = lobby.new_race(race.game, Kind.INVITED, capacity=len(race.lineup), **terms)
    lobby.sit(follower, player, ready=True, is_host=lobby.hosted_last_time(follower, player))
