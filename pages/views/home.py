from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import viewer
from accounts.models import Player
from common import clock
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from games import selectors
from games.models import Deal, League
from leaderboards.replies import own_row_json, rows_json
from leaderboards.scoring import Metric
from leaderboards.selectors.ranks import LeaderboardReader
from leaderboards.selectors.streaks import streaks
from leaderboards.standings import LeaderboardKey
from pages.views.base import page
from races.selectors import races_to_return_to


@page
def home(request: HttpRequest) -> HttpResponse:
    player, now = viewer(request), clock.now()
    context = {
        "dailies": [_daily_card(game, player, now) for game in GAMES.values()],
        "my_races": races_to_return_to(player, now),
        "streak": player and streaks(player, now.date())["all"],
    }
    return render(request, "pages/home.html", context)


@page
def rules(request: HttpRequest, game: str) -> HttpResponse:
    return render(request, "pages/rules.html", {"game": selectors.game_named(game)})


def _daily_card(game: Game, player: Player | None, now: datetime) -> dict[str, Any]:
    day = now.date().isoformat()
    leaderboard = LeaderboardReader(LeaderboardKey(game.slug, day, Metric.TIME, League.HUMANS))
    return {
        "game": game,
        "deal": Deal.objects.filter(daily__game=game.slug, daily__date=now.date()).first(),
        "in_play": player and selectors.daily_in_play(player, game, now),
        "win": player
        and player.wins.filter(game=game.slug, date=now.date()).order_by("won_at").first(),
        "me": own_row_json(leaderboard, player),
        "leaders": rows_json(leaderboard, 0, 3),
        "count": leaderboard.count(),
    }
