"""Other players: their profiles, and what they are playing now."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import viewer
from common import clock
from common.http.origins import site_of
from common.http.priorities import Priority, with_priority
from faceup_engine.variants import GAMES
from games.models import League
from leaderboards import profiles
from leaderboards.replies import StreakJson
from pages.previews import words
from pages.views.base import page, private
from pages.views.tournament_cards import cards
from races.replies import shown_races_json
from races.selectors import on_show
from tournaments.selectors import listed
from tournaments.services import schedule

_MOST_RACES = 30


@private
@page
def player(request: HttpRequest, id: str) -> HttpResponse:
    shown = profiles.public_profile_json(profiles.shown_player(id), clock.now())
    records = [
        (game, shown["ratings"].get(slug), shown["streaks"].get(slug))
        for slug, game in GAMES.items()
    ]
    context = {
        "player": shown,
        "league": League.BOTS if shown["bot"] else League.HUMANS,
        "records": [(game, rating, run) for game, rating, run in records if rating or _any(run)],
        "replays": [
            (GAMES[each["game"]], datetime.fromisoformat(each["started_at"]), each)
            for each in shown["replays"]
        ],
        "preview": words.of_section("Player", "Ratings, streaks and replays.")._replace(
            title=shown["name"]
        ),
    }
    return render(request, "pages/player.html", context)


def _any(streak: StreakJson | None) -> bool:
    return bool(streak and streak["best"])


@with_priority(Priority.WATCHING)
@page
def watch(request: HttpRequest) -> HttpResponse:
    schedule.catch_up()
    now, races = clock.now(), on_show(clock.now())
    listed_tournaments = [each for league in League for each in listed(league, now)]
    shown = shown_races_json(races[:_MOST_RACES], site_of(request))
    on = cards([each for each in listed_tournaments if each.starts_at <= now], viewer(request), now)
    context = {
        "races": [(GAMES[each["game"]], each) for each in shown],
        "more_races": races.count() - _MOST_RACES if len(shown) == _MOST_RACES else 0,
        "tournaments": [card for card in on if card.entrants],
        "preview": words.of_section("Watch live", "The races and tournaments that are on now."),
    }
    return render(request, "pages/watch.html", context)
