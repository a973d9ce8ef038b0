from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import viewer
from accounts.models import Player
from clubs.replies import own_clubs_json
from clubs.standings import places_of
from common import clock
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from games import selectors
from games.models import Deal, League
from leaderboards.periods import Span, period_around
from leaderboards.replies import own_row_json, rows_json
from leaderboards.scoring import Metric
from leaderboards.selectors.ranks import LeaderboardReader
from leaderboards.selectors.streaks import streaks
from leaderboards.standings import LeaderboardKey
from pages.views.base import page
from pages.views.tournament_cards import Card, cards
from protocol.origins import site_of
from races.selectors import races_to_return_to
from tournaments.models import Tournament
from tournaments.selectors import own, unfinished
from tournaments.services import schedule

_MOST_TOURNAMENTS = 3
_MOST_PLACES = 3


@page
def home(request: HttpRequest) -> HttpResponse:
    player, now = viewer(request), clock.now()
    clubs = own_clubs_json(player, site_of(request))["results"] if player else []
    if clubs:
        schedule.catch_up()  # only a club's tournaments repeat
    context = {
        "dailies": [_daily_card(game, player, bool(clubs), now) for game in GAMES.values()],
        "clubs": clubs,
        "tournaments": player and _coming_tournaments(player, now),
        "my_races": races_to_return_to(player, now),
        "streak": player and streaks(player, now.date())["all"],
    }
    return render(request, "pages/home.html", context)


@page
def rules(request: HttpRequest, game: str) -> HttpResponse:
    return render(request, "pages/rules.html", {"game": selectors.game_named(game)})


def _coming_tournaments(player: Player, now: datetime) -> list[Card]:
    coming = own(player, now).filter(unfinished(now), league=League.of_player(player))
    soonest: dict[str, Tournament] = {}
    # One that repeats is listed with its sequel, which would only crowd out the others.
    for each in coming[: 2 * _MOST_TOURNAMENTS]:
        soonest.setdefault(each.series, each)
    return cards([*soonest.values()][:_MOST_TOURNAMENTS], player, now)


def _daily_card(
    game: Game, player: Player | None, has_clubs: bool, now: datetime
) -> dict[str, Any]:
    day = now.date().isoformat()
    leaderboard = LeaderboardReader(LeaderboardKey(game.slug, day, Metric.TIME, League.HUMANS))
    me = own_row_json(leaderboard, player)
    # Until they have a time today, the week says where they stand in their clubs.
    period = day if me else period_around(now.date(), Span.WEEK).name
    places = (
        places_of(player, leaderboard.key._replace(period=period)) if player and has_clubs else []
    )
    return {
        "game": game,
        "deal": Deal.objects.filter(daily__game=game.slug, daily__date=now.date()).first(),
        "in_play": player and selectors.daily_in_play(player, game, now),
        "win": player
        and player.wins.filter(game=game.slug, date=now.date()).order_by("won_at").first(),
        "me": me,
        "places": places[:_MOST_PLACES],
        "leaders": rows_json(leaderboard, 0, 3),
        "count": leaderboard.count(),
    }
