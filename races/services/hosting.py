"""What the host of an invited race can do. Each is safe to repeat."""

from datetime import datetime

from django.db import transaction

from accounts.models import Player
from common.errors import Code, Refusal, invalid
from races import engagements, news
from races.models import Phase, Race
from races.services import lobby


def start(player: Player, race_id: str) -> None:
    """Starts with everyone who is seated, ready or not.

    Only someone who is in another race loses their seat.
    """
    with lobby.locked(race_id) as (race, now):
        # Hosting may have changed hands since a start whose reply was lost.
        if race.is_hosted and race.seat_of(player) and (race.starts_at or race.awaits_deal):
            return
        _refuse_unless_in_charge(race, player, now, "start this race")
        if len(race.lineup) < 2:
            raise invalid("id", "A race needs at least two racers. Share its link or its code.")
        engagements.refuse_if_racing(player, now)
        if len(race.lineup) - len(engagements.racing_elsewhere(race, now)) < 2:
            raise invalid("id", "Everyone else here is in another race. Start when one is back.")
        race.ready_by = now
        lobby.review(race, now)


def remove(player: Player, race_id: str, racer_id: str) -> None:
    with transaction.atomic():
        # Locked before the race, as in a sign-in, so that the racer is not merged meanwhile.
        racer = Player.objects.select_for_update(no_key=True).filter(pk=racer_id).first()
        with lobby.locked(race_id) as (race, now):
            _refuse_unless_in_charge(race, player, now, "remove a racer")
            if race.has_removed(racer_id):
                return
            _refuse_if_started(race, now)
            seat = race.seat_of(racer)
            if racer is None or seat is None:
                raise Refusal(Code.NOT_FOUND, "That player has no seat in this race.")
            if racer == player:
                raise invalid("player", "To give up your own seat, leave the race.")
            if seat == race.host:
                raise invalid("player", "The host is only away, and cannot be removed.")
            race.removed.add(racer)
            lobby.vacate(race, seat, now)


def readmit(player: Player, race_id: str, racer_id: str) -> None:
    """It seats nobody: they join again if they still want to."""
    with lobby.locked(race_id) as (race, now):
        _refuse_unless_in_charge(race, player, now, "let a racer back in")
        if race.has_removed(racer_id):
            _refuse_if_started(race, now)
            race.removed.remove(*race.removed.filter(pk=racer_id))


def pass_to_account(guest: Player, account: Player) -> None:
    """Before the guest's seats move. Where either of the two has a seat, it outweighs a removal."""
    lobbies = Race.objects.filter(is_hosted=True, is_closed=False)
    for race in lobbies.filter(seats__player=guest):
        race.removed.remove(account)
        if race.host == race.seat_of(guest):
            race.seats.filter(player=account).update(is_host=True)
        news.changed(race.id)
    for race in lobbies.filter(removed=guest).exclude(seats__player=account):
        race.removed.add(account)
        news.changed(race.id)


def _refuse_unless_in_charge(race: Race, player: Player, now: datetime, action: str) -> None:
    if not race.is_hosted:
        raise Refusal(Code.FORBIDDEN, "This race has no host. It starts when all are ready.")
    lobby.refuse_if_cancelled(race, now)
    seat = race.seat_of(player)
    if seat is None or seat not in (race.host, race.stand_in(now)):
        raise Refusal(Code.FORBIDDEN, f"Only the host can {action}.")


def _refuse_if_started(race: Race, now: datetime) -> None:
    if race.phase(now) not in (Phase.WAITING, Phase.COUNTDOWN):
        raise Refusal(Code.RACE_STARTED, "This race has started, so its racers are settled.")
