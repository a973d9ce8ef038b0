from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import asker, viewer
from common import clock
from common.errors import Code, Refusal
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from games import calendar, limits, replies, selectors
from games.models import Attempt, Mode, Status
from games.services import dailies
from pages.previews import words
from pages.views.base import page
from pages.views.tournament_results import result_for
from races.places import was_stopped
from races.replies import identity_json, race_json
from races.services import lifecycle
from reports.selectors import is_counted_result

_PAR_PACE_MS = 3000


@page
def replay(request: HttpRequest, id: str) -> HttpResponse:
    now = clock.now()
    attempt = selectors.replayed_attempt(id, now)
    shown = _replay_json(request, attempt, now)
    result = result_for(viewer(request), attempt) if attempt.mode == Mode.TOURNAMENT else None
    named = {
        "replay": shown,
        "day": attempt.date,
        "result": result,
        "preview": words.of_replay(attempt, now),
        "is_own_loss": attempt.player == viewer(request) and attempt.status != Status.WON,
        "is_reportable": attempt.player != viewer(request) and is_counted_result(attempt),
    }
    return _render(request, attempt.deal.rules, {"replays": [shown]}, **named)


@page
def par_line(request: HttpRequest, game: str, when: str) -> HttpResponse:
    now = clock.now()
    daily = dailies.daily_named(game, when, calendar.day_at(now))
    selectors.require_not_live(daily.deal, now, "Its par line opens")
    line = replies.par_line(daily.deal, now)
    if line is None:
        raise Refusal(Code.NOT_FOUND, "This deal has no par yet.")
    shown = {
        "player": {"name": "The solver", "bot": False},
        "deal": replies.deal_json(daily.deal, now, in_play=False),
        "actions": [{"action": move, "ms": n * _PAR_PACE_MS} for n, move in enumerate(line, 1)],
    }
    preview = words.of_par_line(daily.deal.rules, daily.date, len(line))
    return _render(request, daily.deal.rules, {"replays": [shown]}, daily=daily, preview=preview)


@page
def race_replays(request: HttpRequest, id: str) -> HttpResponse:
    race, now = lifecycle.up_to_date(id), clock.now()
    if not (race.is_closed and race.is_dealt):
        raise Refusal(Code.DEAL_IS_LIVE, "The replays open when the race is over.")
    replays = [_replay_json(request, seat.attempt, now) for seat in race.lineup if seat.attempt]
    config = {"replays": replays, "race": race_json(race, now)}
    return _render(request, GAMES[race.game], config, race=race, preview=words.of_race(race, now))


def _replay_json(request: HttpRequest, attempt: Attempt, now: datetime) -> dict[str, Any]:
    """A race's game is named as it was in the race, so that a ghost is shown as one."""
    limits.spend_on_log(attempt, asker(request))
    seat = getattr(attempt, "seat", None)
    return {
        **(identity_json(seat) if seat else {}),
        **replies.replay_json(attempt, now),
        "stopped": was_stopped(attempt),
    }


def _render(request: HttpRequest, game: Game, config: dict[str, Any], **more: Any) -> HttpResponse:
    context = {"game": game, "config": {"game": replies.game_json(game), **config}, **more}
    return render(request, "pages/replay.html", context)
