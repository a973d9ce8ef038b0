"""The house bot and ghosts: seats that follow a script, through the same checks as anyone."""

import random
from typing import Any

from django.contrib.auth.hashers import make_password

from accounts.models import Player
from accounts.names import HOUSE_PREFIX, name_key
from common import clock
from common.errors import Code, Refusal
from faceup_engine.notation import parse_line
from faceup_engine.variants import GAMES
from faceup_solver.certify import SeedKind
from games.models import Attempt
from games.selectors import timed_actions
from games.services import deals
from races import ghosts
from races.models import Kind, Race
from races.pacing import LEVELS, script_for
from races.services import lobby

GHOST = "ghost"
OPPONENTS = [*(f"house-{level}" for level in LEVELS), GHOST]
HOUSE_IDS = [opponent.replace("-", "") for opponent in OPPONENTS]


def prepare(player: Player, game: str, opponent: str, time_limit_s: int) -> dict[str, Any]:
    """Finds a deal and a script, which may take a second: call it outside any transaction."""
    if opponent == GHOST:
        recent = ghosts.candidates(player, game, time_limit_s)
        if not recent:
            raise Refusal(
                Code.NOT_FOUND, "There is no recorded win yet on a deal that is new to you."
            )
        recording = Attempt.objects.select_related("deal").get(pk=random.choice(recent))
        return {"deal": recording.deal, "script": timed_actions(recording), "recording": recording}
    rules = GAMES[game]
    deal = deals.take_for_race(rules, is_rated=False) or deals.find(rules, SeedKind.SECRET)
    level = opponent.removeprefix("house-")
    script = script_for(rules, deal.start, parse_line(deal.solution), level, str(deal.pk))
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


def _house_player(opponent: str) -> Player:
    name = f"{HOUSE_PREFIX} ({opponent.removeprefix('house-')})"
    details = {
        "name": name,
        "name_key": name_key(name),
        "bot": True,
        "password": make_password(None),
    }
    return Player.objects.get_or_create(pk=opponent.replace("-", ""), defaults=details)[0]
