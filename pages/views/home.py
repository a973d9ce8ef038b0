from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import viewer
from accounts.models import Player
from clubs.selectors import clubs_in_brief, members
from common import clock
from common.prepared import Prepared
from games import selectors
from games.models import League
from games.services import dailies
from leaderboards.selectors.streaks import streaks
from pages.context import usual_game
from pages.previews import words
from pages.views.base import page
from pages.views.daily_cards import daily_cards
from pages.views.tournament_cards import Card, cards
from races.models import Seat
from races.selectors import count_on_show, races_to_return_to, waiting_for
from reports import selectors as reports
from tournaments.models import Tournament
from tournaments.selectors import own_unfinished
from tournaments.services import schedule

_MOST_TOURNAMENTS = 3


@page
def home(request: HttpRequest) -> HttpResponse:
    player, now = viewer(request), clock.now()
    ties = _ties.rows(player.pk, now) if player else []
    has_clubs, has_coming, has_repeating, has_raced = ties[0] if ties else (False,) * 4
    has_tournaments = has_coming or has_repeating
    clubs = clubs_in_brief(player) if player and has_clubs else []
    if has_repeating:
        schedule.catch_up()
    runs = streaks(player, now.date()) if player else {}
    context = {
        "dailies": daily_cards(player, runs, bool(clubs), now),
        "waiting": sum(waiting_for(player, now).values()),
        "clubs": clubs,
        "tournaments": player and has_tournaments and _coming_tournaments(player, now),
        "my_races": races_to_return_to(player, now) if has_raced else [],
        "streak": runs.get("all"),
        "races_on": count_on_show(now),
        "past_week": dailies.past_days(usual_game(request), now),
        "reports": player and player.is_staff and reports.waiting().count(),
    }
    return render(request, "pages/home.html", context)


@page
def rules(request: HttpRequest, game: str) -> HttpResponse:
    shown = selectors.game_named(game)
    preview = words.of_section("Rules", f"How to play {shown.name}, in pictures.", shown)
    return render(request, "pages/rules.html", {"game": shown, "preview": preview})


@Prepared
def _ties(player_id: str, now: datetime) -> QuerySet[Any, Any]:
    """Whether they have a club, a tournament to come, one that repeats and any race."""
    clubs = members().filter(player=player_id)
    repeating = Tournament.objects.filter(
        Exists(clubs.filter(club=OuterRef("club"))), awaits_sequel=True
    )
    ties = (clubs, own_unfinished(player_id, now), repeating, Seat.objects.filter(player=player_id))
    return Player.objects.filter(pk=player_id).values_list(*map(Exists, ties))


def _coming_tournaments(player: Player, now: datetime) -> list[Card]:
    coming = own_unfinished(player.pk, now).filter(league=League.of_player(player))
    soonest: dict[str, Tournament] = {}
    # One that repeats is listed with its sequel, which would only crowd out the others.
    for each in coming[: 2 * _MOST_TOURNAMENTS]:
        soonest.setdefault(each.series, each)
    return cards([*soonest.values()][:_MOST_TOURNAMENTS], player, now)
