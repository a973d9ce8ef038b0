from collections.abc import Callable
from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, viewer
from accounts.models import Player
from common import clock
from common.errors import Code, invalid
from games.inputs import GameField, LeagueQuery
from games.selectors import game_named
from protocol.paging import next_url
from protocol.payloads import Input
from protocol.ratelimit import address_of
from protocol.schema import list_of, operation
from races import limits, selectors, shapes
from races.services import lobby, matchmaking, opponents, presence, progress, rematches

_ERRORS = [Code.NOT_FOUND, Code.RATE_LIMITED]
_NO_SEAT = (Code.RACE_FULL, Code.RACE_STARTED)


class QuickMatch(Input):
    game = GameField()


class NewRace(QuickMatch):
    seats = serializers.IntegerField(min_value=2, max_value=8, default=2)
    time_limit_s = serializers.IntegerField(
        min_value=1, max_value=3600, default=lobby.DEFAULT_TIME_LIMIT_S
    )
    opponent = serializers.ChoiceField(
        opponents.OPPONENTS,
        default=None,
        help_text="Race the house bot or a recording, at once.",
        allow_null=True,
        error_messages={"invalid_choice": f"Use one of {', '.join(opponents.OPPONENTS)}."},
    )


def race_response(request: Request, race_id: str, status: int = 200) -> Response:
    player = viewer(request)
    if player:
        presence.renew(selectors.race_with_id(race_id).id, [player.id], clock.now())
    race, now = progress.up_to_date(race_id), clock.now()
    seat = race.seat_of(player)
    personal = {
        "url": request.build_absolute_uri(f"/race/{race.id}"),
        "viewer": player and player.id,
        "attempt": seat and seat.attempt_id,
        "now": clock.iso(now),
    }
    return Response({**selectors.race_json(race, now), **personal}, status)


class Races(APIView):
    @operation(
        "createRace",
        "Create a race, and take a seat in it",
        {201: shapes.Race},
        _ERRORS,
        body=NewRace,
        sends={
            "For a friend": {"game": "bakers-dozen"},
            "Against the house": {"game": "saratoga", "opponent": "house-easy"},
        },
        gets=shapes.EXAMPLE_RACE,
    )
    def post(self, request: Request) -> Response:
        """It counts down once at least two are seated and all are ready."""
        wanted, player = NewRace.read(request.data), caller(request)
        limits.NEW_RACES.spend(player.id)
        limits.NEW_RACES_BY_ADDRESS.spend(address_of(request))
        if wanted["opponent"] is None:
            race = lobby.create(player, wanted["game"], wanted["seats"], wanted["time_limit_s"])
        elif wanted["seats"] == 2:
            race = progress.challenge(
                player, wanted["game"], wanted["opponent"], wanted["time_limit_s"]
            )
        else:
            raise invalid("seats", "A race against the house bot or a ghost has 2 seats.")
        return race_response(request, race.id, 201)


class Quick(APIView):
    @operation(
        "quickMatch",
        "Wait for a rated race against a stranger",
        {200: shapes.Race},
        [Code.RATE_LIMITED],
        body=QuickMatch,
        sends={"Saratoga": {"game": "saratoga"}},
    )
    def post(self, request: Request) -> Response:
        """To keep your place, hold the race's socket or get the race every few seconds."""
        game, player = QuickMatch.read(request.data)["game"], caller(request)
        limits.LOBBY_REQUESTS.spend(player.id)
        return race_response(request, matchmaking.enter(player, game))


class RaceDetail(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "getRace", "Get a race", {200: shapes.Race}, [Code.NOT_FOUND], gets=shapes.EXAMPLE_RACE
    )
    def get(self, request: Request, id: str) -> Response:
        return race_response(request, id)


class RaceByCode(APIView):
    permission_classes = (AllowAny,)

    @operation("findRace", "Find an open race by its code", {200: shapes.Race}, _ERRORS)
    def get(self, request: Request, code: str) -> Response:
        limits.CODE_GUESSES.spend(address_of(request))
        return race_response(request, selectors.race_with_code(code).id)


def lobby_view(
    act: Callable[[Player, str], str | None], name: str, summary: str, *errors: Code
) -> Any:
    """`act` may name another race to reply with."""

    class LobbyAction(APIView):
        @operation(name, summary, {200: shapes.Race}, [*_ERRORS, *errors])
        def post(self, request: Request, id: str) -> Response:
            player = caller(request)
            limits.LOBBY_REQUESTS.spend(player.id)
            return race_response(request, act(player, progress.up_to_date(id).id) or id)

    return LobbyAction.as_view()


class Ladder(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "getLadder",
        "Page through a game's ratings",
        {200: list_of(shapes.LadderRow, counted=True)},
        [Code.NOT_FOUND],
        query=LeagueQuery,
    )
    def get(self, request: Request, game: str) -> Response:
        query = LeagueQuery.read_url(request)
        ratings = selectors.ladder(game_named(game).slug, query["league"])
        count, offset, limit = ratings.count(), query["offset"], query["limit"]
        rows = selectors.ladder_rows(ratings, offset, limit)
        return Response(
            {"count": count, "next": next_url(request, offset + limit, count), "results": rows}
        )


urlpatterns = [
    path("races", Races.as_view()),
    path("races/quick", Quick.as_view()),
    path("races/<id:id>", RaceDetail.as_view()),
    path("races/<id:id>/join", lobby_view(lobby.join, "joinRace", "Take a seat", *_NO_SEAT)),
    path("races/<id:id>/ready", lobby_view(lobby.get_ready, "getReady", "Get ready")),
    path(
        "races/<id:id>/leave",
        lobby_view(progress.leave, "leaveRace", "Leave, which after the start is resigning"),
    ),
    path(
        "races/<id:id>/rematch",
        lobby_view(rematches.enter, "rematch", "Sit down, ready, in the next race", *_NO_SEAT),
    ),
    path("race-codes/<str:code>", RaceByCode.as_view()),
    path("ladders/<str:game>", Ladder.as_view()),
]
