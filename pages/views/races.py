from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.authentication import viewer
from common import clock
from common.errors import Refusal
from common.http.priorities import with_priority
from common.http.ratelimit import address_of
from faceup_engine.variants import GAMES
from fair_play import notices
from fair_play.self_decisions import SHOWN_FOR, standing_decisions
from games.inputs import LeagueQuery
from games.models import League, Mode
from games.offer import offered
from games.replies import game_json
from games.selectors import game_named
from pages.context import usual_game
from pages.previews import words
from pages.views.base import page
from races import ghosts, limits, places, rooms, selectors
from races.models import Phase
from races.replies import ladder_rows, queues_json
from races.services.lobby import DEFAULT_TIME_LIMIT_S


@page
def hub(request: HttpRequest) -> HttpResponse:
    player, problem = viewer(request), None
    if code := request.GET.get("code"):
        try:
            limits.CODE_GUESSES.spend(address_of(request))
            return redirect("race", id=selectors.race_with_code(code).id)
        except Refusal as refusal:
            problem = refusal
    context = {
        "my_races": selectors.races_to_return_to(player, clock.now()),
        "game": usual_game(request),
        "config": {
            "with_ghosts": sorted(
                ghosts.games_with_one(player, list(offered()), DEFAULT_TIME_LIMIT_S)
            ),
            "queues": queues_json(player, clock.now()),
        },
        "running": selectors.on_show(clock.now()).count(),
        "code": code,
        "problem": problem,
    }
    status = problem.code.status if problem else 200
    return render(request, "pages/races.html", context, status=status)


@with_priority(rooms.priority_of_visitor)
@page
def race(request: HttpRequest, id: str) -> HttpResponse:
    shown, player = selectors.race_with_id(id), viewer(request)
    game = GAMES[shown.game]
    is_waiting = shown.phase(clock.now()) is Phase.WAITING
    config = {
        "game": game_json(game),
        "race": shown.id,
        "time_limit_s": shown.time_limit_s,
        "longest_absence_ms": places.LONGEST_ABSENCE.total_seconds() * 1000,
        "is_rematch": shown.rematch_of_id is not None,
        "may_join": shown.admits(player),
    }
    context = {
        "game": game,
        "config": config,
        "preview": words.of_race(shown, clock.now()),
        "has_ghost": is_waiting and ghosts.has_one(player, game.slug, DEFAULT_TIME_LIMIT_S),
    }
    return render(request, "pages/race.html", context)


@page
def ladder(request: HttpRequest, game: str) -> HttpResponse:
    query = LeagueQuery.read_url(request)
    ratings = selectors.ladder(game_named(game).slug, query["league"])
    offset, limit, player = query["offset"], query["limit"], viewer(request)
    mine = selectors.rating_of(player.id, game_named(game).slug) if player else None
    rows = ladder_rows(ratings, offset, limit + 1)
    now, in_races = clock.now(), Q(mode=Mode.RACE, deal__game=game_named(game).slug)
    context = {
        "game": game_named(game),
        "preview": words.of_section("Rating ladder", "Quick-match ratings.", game_named(game)),
        "league": query["league"],
        "has_leagues": query["league"] == League.BOTS
        or selectors.ladder(game_named(game).slug, League.BOTS).exists(),
        "rows": rows[:limit],
        "mine": mine if mine and mine.league == query["league"] else None,
        "previous_offset": max(0, offset - limit) if offset else None,
        "next_offset": offset + limit if len(rows) > limit else None,
        "notices": notices.notices_for(player, in_races & notices.recently(now)),
        "self_decisions": standing_decisions(None, now - SHOWN_FOR, in_races),
    }
    return render(request, "pages/ladder.html", context)
