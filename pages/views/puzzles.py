"""The puzzles' pages. None hands a puzzle out: its script asks for one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache

from accounts.authentication import viewer
from games import calendar
from games.replies import game_json
from games.selectors import game_named
from pages.previews import words
from pages.views.base import page
from puzzles import selectors
from puzzles.models import Record
from puzzles.replies import puzzle_json
from puzzles.services import choosing


@page
def rated(request: HttpRequest) -> HttpResponse:
    asked = request.GET.get("game")
    game = game_named(asked).slug if asked else None
    selectors.require_puzzles(game)
    return render(request, "pages/puzzles/next.html", {"wanted": {"game": game} if game else {}})


@page
def run(request: HttpRequest) -> HttpResponse:
    selectors.require_puzzles()
    return render(request, "pages/puzzles/next.html", {"wanted": {"run": True}})


@never_cache
@page
def daily(request: HttpRequest) -> HttpResponse:
    return redirect("puzzle", id=choosing.daily_puzzle(calendar.today()).id)


@never_cache
@page
def puzzle(request: HttpRequest, id: str) -> HttpResponse:
    shown, player = selectors.puzzle_with_id(id), viewer(request)
    first = player.puzzle_tries.filter(puzzle=shown).first() if player else None
    games = selectors.games_with_puzzles()
    wanted: dict[str, object] = {}
    if first and first.place_in_run:
        wanted = {"run": True}
    elif request.GET.get("game") in games:
        wanted = {"game": request.GET["game"]}
    challenge = f"Can you get the lit card home in {shown.moves} moves?"
    context = {
        "game": shown.rules,
        "puzzle": shown,
        "first": first,
        "record": selectors.record_of(player.id) if player else Record(),
        "puzzle_games": games.values(),
        "preview": words.of_section("Puzzle", challenge, shown.rules),
        "config": {
            "game": game_json(shown.rules),
            "puzzle": puzzle_json(shown),
            "is_answered": bool(first and first.answered_at),
            "next": wanted,
        },
    }
    return render(request, "pages/puzzles/puzzle.html", context)


urlpatterns = [
    path("puzzles", rated, name="puzzles"),
    path("puzzles/run", run, name="puzzle-run"),
    path("puzzles/daily", daily, name="daily-puzzle"),
    path("puzzles/<id:id>", puzzle, name="puzzle"),
]
