from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import viewer
from accounts.models import Player
from clubs.replies import own_clubs_json
from common import clock
from games import selectors
from games.models import League
from games.services import dailies
from leaderboards.selectors.streaks import streaks
from pages.context import usual_game
from pages.previews import words
from pages.views.base import page
from pages.views.daily_cards import daily_cards
from pages.views.tournament_cards import Card, cards
from protocol.origins import site_of
from races.selectors import on_show, races_to_return_to, waiting_for
from reports import selectors as reports
from tournaments.models import Tournament
from tournaments.selectors import own, unfinished
from tournaments.services import schedule

_MOST_TOURNAMENTS = 3


@page
def home(request: HttpRequest) -> HttpResponse:
    player, now = viewer(request), clock.now()
    clubs = own_clubs_json(player, site_of(request))["results"] if player else []
    if clubs:
        schedule.catch_up()  # only a club's tournaments repeat
    runs = streaks(player, now.date()) if player else {}
    context = {
        "dailies": daily_cards(player, runs, bool(clubs), now),
        "waiting": sum(waiting_for(player, now).values()),
        "clubs": clubs,
        "tournaments": player and _coming_tournaments(player, now),
        "my_races": races_to_return_to(player, now),
        "streak": runs.get("all"),
        "races_on": on_show(now).count(),
        "past_week": dailies.past_days(usual_game(request), now),
        "reports": player and player.is_staff and reports.waiting().count(),
    }
    return render(request, "pages/home.html", context)


@page
def rules(request: HttpRequest, game: str) -> HttpResponse:
    shown = selectors.game_named(game)
    preview = words.of_section("Rules", f"How to play {shown.name}, in pictures.", shown)
    return render(request, "pages/rules.html", {"game": shown, "preview": preview})


def _coming_tournaments(player: Player, now: datetime) -> list[Card]:
    coming = own(player, now).filter(unfinished(now), league=League.of_player(player))
    soonest: dict[str, Tournament] = {}
    # One that repeats is listed with its sequel, which would only crowd out the others.
    for each in coming[: 2 * _MOST_TOURNAMENTS]:
        soonest.setdefault(each.series, each)
    return cards([*soonest.values()][:_MOST_TOURNAMENTS], player, now)
