from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from accounts.authentication import viewer
from common import clock
from games.models import League
from pages.views.base import page
from pages.views.tournament_cards import cards
from tournaments import selectors
from tournaments.services import results, schedule


@page
def hub(request: HttpRequest) -> HttpResponse:
    schedule.catch_up()
    player, now = viewer(request), clock.now()
    found = selectors.listed(League.HUMANS, now)
    found = found | selectors.own(player, now) if player else found
    return render(request, "pages/tournaments.html", {"coming": cards(found[:50], player, now)})


@page
def tournament(request: HttpRequest, id: str) -> HttpResponse:
    player = viewer(request)
    shown = cards([results.up_to_date(player, id)], player, clock.now())
    return render(request, "pages/tournaments.html", {"coming": shown})


urlpatterns = [
    path("tournaments", hub, name="tournaments"),
    path("tournaments/<id:id>", tournament, name="tournament"),
]
