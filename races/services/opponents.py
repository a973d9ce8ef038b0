"""The house bot and ghosts: seats that follow a script, through the same checks as anyone."""

import random
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db.models import F, QuerySet

from accounts.models import Player
from accounts.names import HOUSE_PREFIX, name_key
from common import clock
from common.errors import Code, Refusal
from games.engine.notation import parse_action, parse_line
from games.engine.variants import GAMES
from games.models import Attempt, Status
from games.selectors import timed_actions
from games.services import deals, play
from games.solver.certify import SeedKind
from races.models import Kind, Race, Seat
from races.pacing import LEVELS, script_for
from races.services import lobby

GHOST = "ghost"
OPPONENTS = [*(f"house-{level}" for level in LEVELS), GHOST]
HOUSE_IDS = [opponent.replace("-", "") for opponent in OPPONENTS]
_RECENT_WINS = 50
_LONGEST_RECORDING = 1_000


def prepare(player: Player, game: str, opponent: str, time_limit_s: int) -> dict[str, Any]:
    """Finds a deal and a script, which may take a second: call it outside any transaction."""
    if opponent == GHOST:
        wins = _recordings(player, game, time_limit_s).select_related("deal")
        recent = list(wins.order_by("-ended_at")[:_RECENT_WINS])
        if not recent:
            raise Refusal(
                Code.NOT_FOUND, "There is no recorded win yet on a deal that is new to you."
            )
        recording = random.choice(recent)
        return {"deal": recording.deal, "script": timed_actions(recording), "recording": recording}
    deal = deals.take_winnable(GAMES[game], SeedKind.SECRET)
    level = opponent.removeprefix("house-")
    script = script_for(deal.rules, deal.start, parse_line(deal.solution), level, str(deal.pk))
    return {"deal": deal, "script": script}


def set_up(
    player: Player, game: str, opponent: str, prepared: dict[str, Any], **terms: Any
) -> Race:
    seat_terms = dict(prepared)
    kind = Kind.GHOST if opponent == GHOST else Kind.HOUSE
    race = lobby.new_race(game, kind, opponent=opponent, deal=seat_terms.pop("deal"), **terms)
    lobby.sit(race, player, ready=True)
    lobby.sit(race, _house_player(opponent), ready=True, **seat_terms)
    lobby.review(race, clock.now())
    race.save()
    return race


def has_ghost(player: Player | None, game: str) -> bool:
    return _recordings(player, game, lobby.DEFAULT_TIME_LIMIT_S).exists()


def next_move_at(seat: Seat) -> datetime | None:
    if seat.script is None or seat.attempt is None or not seat.is_playing:
        return None
    ms, _ = seat.script[seat.attempt.version]
    return seat.attempt.started_at + timedelta(milliseconds=ms)


def play_due_moves(seat: Seat, until: datetime) -> None:
    """Each move bears the time that it was due, so running this late changes no result."""
    while seat.attempt and seat.script and (due := next_move_at(seat)) and due < until:
        action = parse_action(seat.script[seat.attempt.version][1])
        if not play.extend(seat.attempt, [action], due):
            seat.attempt.refresh_from_db()


def _recordings(player: Player | None, game: str, time_limit_s: int) -> QuerySet[Attempt]:
    """With no player, those that a new guest could race."""
    is_bot = player is not None and player.bot
    shortest = 0 if is_bot else settings.HUMAN_MIN_SECONDS
    wins = (
        Attempt.objects.filter(
            status=Status.WON, assisted=False, deal__game=game, deal__seed__isnull=False
        )
        .filter(version__lte=_LONGEST_RECORDING, player__bot=is_bot)
        .filter(ended_at__gte=F("started_at") + timedelta(seconds=shortest))
        .filter(ended_at__lt=F("started_at") + timedelta(seconds=time_limit_s))
        .exclude(deal__live_until__gt=clock.now())
        .exclude(player__in=HOUSE_IDS)
    )
    return wins.exclude(deal__in=player.attempts.values("deal")) if player else wins


def _house_player(opponent: str) -> Player:
    name = f"{HOUSE_PREFIX} ({opponent.removeprefix('house-')})"
    details = {
        "name": name,
        "name_key": name_key(name),
        "bot": True,
        "password": make_password(None),
    }
    return Player.objects.get_or_create(pk=opponent.replace("-", ""), defaults=details)[0]
