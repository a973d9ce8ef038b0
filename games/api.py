from django.urls import path
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, viewer
from common import clock
from common.errors import Code, Refusal, invalid
from games import calendar, inputs, limits, selectors
from games.engine.variants import GAMES
from games.services import attempts, dailies, play

_DAY_FORMS = "A day is 'today' or a date such as 2026-12-25."


class Games(APIView):
    permission_classes = (AllowAny,)

    def get(self, request: Request) -> Response:
        return Response({"next": None, "results": [*map(selectors.game_json, GAMES.values())]})


class DailyDetail(APIView):
    permission_classes = (AllowAny,)

    def get(self, request: Request, game: str, when: str) -> Response:
        now = clock.now()
        day = calendar.parse_day(when, now.date())
        if day is None:
            raise Refusal(Code.NOT_FOUND, _DAY_FORMS)
        daily = dailies.daily_on(selectors.game_named(game), day, now.date())
        return Response(selectors.daily_json(daily, viewer(request), now))


class Attempts(APIView):
    def post(self, request: Request) -> Response:
        wanted, player = inputs.NewAttempt.read(request.data), caller(request)
        game = GAMES[wanted["game"]]
        if wanted["daily"] and wanted["seed"]:
            raise invalid("seed", "Give either daily or seed, not both.")
        limits.NEW_ATTEMPTS.spend(player.id)
        if wanted["daily"] is None:
            attempt, is_new = attempts.start_practice(player, game, wanted["seed"]), True
        elif day := calendar.parse_day(wanted["daily"], clock.now().date()):
            attempt, is_new = attempts.start_daily(player, game, day)
        else:
            raise invalid("daily", _DAY_FORMS)
        return Response(selectors.attempt_snapshot(attempt, clock.now()), 201 if is_new else 200)


class AttemptDetail(APIView):
    def get(self, request: Request, id: str) -> Response:
        return Response(
            selectors.attempt_snapshot(selectors.own_attempt(caller(request), id), clock.now())
        )


class Moves(APIView):
    def post(self, request: Request, id: str) -> Response:
        batch = inputs.Batch.read(request.data)
        limits.MOVES.spend(caller(request).id)
        attempt = play.act(caller(request), id, batch["version"], batch["moves"])
        return Response(selectors.attempt_json(attempt, clock.now()))


class Resign(APIView):
    def post(self, request: Request, id: str) -> Response:
        return Response(selectors.attempt_json(attempts.resign(caller(request), id), clock.now()))


class CarryOn(APIView):
    def post(self, request: Request, id: str) -> Response:
        player = caller(request)
        limits.NEW_ATTEMPTS.spend(player.id)
        return Response(selectors.attempt_snapshot(attempts.carry_on(player, id), clock.now()), 201)


class Replay(APIView):
    permission_classes = (AllowAny,)

    def get(self, request: Request, id: str) -> Response:
        now = clock.now()
        return Response(selectors.replay_json(selectors.replayed_attempt(id, now), now))


urlpatterns = [
    path("replays/<id:id>", Replay.as_view()),
    path("games", Games.as_view()),
    path("dailies/<str:game>/<str:when>", DailyDetail.as_view()),
    path("attempts", Attempts.as_view()),
    path("attempts/<id:id>", AttemptDetail.as_view()),
    path("attempts/<id:id>/moves", Moves.as_view()),
    path("attempts/<id:id>/resign", Resign.as_view()),
    path("attempts/<id:id>/practice", CarryOn.as_view()),
]
