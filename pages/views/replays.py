from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from common import clock
from common.errors import Code, Refusal
from games import selectors
from games.engine.game import Game
from games.engine.variants import GAMES
from pages.views.base import page
from races.selectors import race_json
from races.services import course


@page
def replay(request: HttpRequest, id: str) -> HttpResponse:
    now = clock.now()
    attempt = selectors.replayed_attempt(id, now)
    shown = selectors.replay_json(attempt, now)
    return _render(request, attempt.deal.rules, {"replays": [shown]}, replay=shown)


@page
def race_replays(request: HttpRequest, id: str) -> HttpResponse:
    race, now = course.current(id), clock.now()
    if not (race.is_closed and race.is_dealt):
        raise Refusal(Code.DEAL_IS_LIVE, "The replays open when the race is over.")
    replays = [selectors.replay_json(seat.attempt, now) for seat in race.lineup if seat.attempt]
    config = {"replays": replays, "race": race_json(race, now)}
    return _render(request, GAMES[race.game], config, race=race)


def _render(request: HttpRequest, game: Game, config: dict[str, Any], **more: Any) -> HttpResponse:
    context = {"game": game, "config": {"game": selectors.game_json(game), **config}, **more}
    return render(request, "pages/replay.html", context)
