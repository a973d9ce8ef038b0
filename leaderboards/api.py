from typing import Any

from django.http import StreamingHttpResponse
from django.urls import path
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, viewer
from accounts.services import players
from common import clock
from common.downloads import download
from common.errors import Code, Refusal
from common.paging import next_url
from common.payloads import Input
from games.inputs import LeagueQuery
from games.selectors import game_named
from leaderboards.periods import Period, Span, parse_period
from leaderboards.scoring import Metric
from leaderboards.selectors.boards import BoardReader
from leaderboards.selectors.export import export_chunks
from leaderboards.selectors.records import profile_json
from leaderboards.standings import BoardKey


class BoardQuery(LeagueQuery):
    by = serializers.ChoiceField(
        list(Metric), default=Metric.TIME, error_messages={"invalid_choice": "Use time or moves."}
    )


def open_board(game: str, period: Period, query: dict[str, Any]) -> BoardReader:
    return BoardReader(BoardKey(game_named(game).slug, period.name, query["by"], query["league"]))


class Board(APIView):
    permission_classes = (AllowAny,)

    def get(self, request: Request, game: str, period: str) -> Response:
        query = BoardQuery.read_url(request)
        board = open_board(game, parse_period(period, clock.now().date()), query)
        count = board.count()
        return Response(
            {
                "period": board.key.period,
                "count": count,
                "next": next_url(request, query["offset"] + query["limit"], count),
                "me": board.row_of(viewer(request)),
                "results": board.page(query["offset"], query["limit"]),
            }
        )


class Histogram(APIView):
    permission_classes = (AllowAny,)

    def get(self, request: Request, game: str, period: str) -> Response:
        day = parse_period(period, clock.now().date())
        if day.span is not Span.DAY:
            raise Refusal(Code.NOT_FOUND, "Only a day's board has a histogram.")
        board = open_board(game, day, BoardQuery.read_url(request))
        return Response({"next": None, "results": board.histogram()})


class NewName(Input):
    name = serializers.CharField()


class Me(APIView):
    """It lives in this app because streaks do."""

    def get(self, request: Request) -> Response:
        return Response(profile_json(caller(request), clock.now()))

    def patch(self, request: Request) -> Response:
        players.rename(caller(request), NewName.read(request.data)["name"])
        return self.get(request)

    def delete(self, request: Request) -> Response:
        players.delete(caller(request))
        return Response(status=204)


class Export(APIView):
    def get(self, request: Request) -> StreamingHttpResponse:
        chunks = export_chunks(caller(request), clock.now())
        return download(chunks, "faceup-export.json", "application/json")


urlpatterns = [
    path("me", Me.as_view()),
    path("me/export", Export.as_view()),
    path("leaderboards/<str:game>/<str:period>", Board.as_view()),
    path("leaderboards/<str:game>/<str:period>/histogram", Histogram.as_view()),
]
