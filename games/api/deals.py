from collections.abc import Callable

from django.http import HttpResponse
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, viewer
from common import clock
from common.errors import Code
from faceup_engine.layouts import to_solvitaire_json
from faceup_engine.variants import GAMES
from games import inputs, replies, selectors, shapes
from games.models import Deal
from games.services import dailies
from protocol.downloads import attachment
from protocol.schema import FILE, Handler, list_of, operation


class Games(APIView):
    permission_classes = (AllowAny,)

    @operation("listGames", "List the games, with their rules as data", {200: list_of(shapes.Game)})
    def get(self, request: Request) -> Response:
        return Response({"next": None, "results": [*map(replies.game_json, GAMES.values())]})


class DailyDetail(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "getDaily",
        "Get a daily, without its cards",
        {200: shapes.Daily},
        [Code.NOT_FOUND],
        gets=shapes.EXAMPLE_DAILY,
    )
    def get(self, request: Request, game: str, date: str) -> Response:
        now = clock.now()
        daily = dailies.daily_named(game, date, now.date())
        return Response(replies.daily_json(daily, viewer(request), now))


def _exports(name: str, what: str) -> Callable[[Handler], Handler]:
    return operation(
        name,
        f"Export {what}, as board text or Solvitaire JSON",
        {(200, "text/plain"): FILE, (200, "application/json"): shapes.SolvitaireLayout},
        [Code.DEAL_IS_LIVE, Code.NOT_FOUND],
        query=inputs.LayoutQuery,
    )


class SeedLayout(APIView):
    permission_classes = (AllowAny,)

    @_exports("exportSeed", "a seed's deal")
    def get(self, request: Request, game: str, seed: str) -> HttpResponse:
        return _layout_file(request, selectors.deal_named(selectors.game_named(game), seed))


class AttemptLayout(APIView):
    @_exports("exportAttempt", "an attempt's deal")
    def get(self, request: Request, id: str) -> HttpResponse:
        return _layout_file(request, selectors.own_attempt(caller(request), id).deal)


class ReplayLayout(APIView):
    permission_classes = (AllowAny,)

    @_exports("exportReplay", "a replay's deal")
    def get(self, request: Request, id: str) -> HttpResponse:
        return _layout_file(request, selectors.replayed_attempt(id, clock.now()).deal)


def _layout_file(request: Request, deal: Deal) -> HttpResponse:
    selectors.require_not_live(deal, clock.now(), "It can be exported")
    name = f"{deal.game}-{deal.seed or 'layout'}"
    if inputs.LayoutQuery.read_url(request)["format"] == "text":
        content, kind, name = deal.start.to_text(), "text/plain; charset=utf-8", f"{name}.txt"
    else:
        content, kind, name = to_solvitaire_json(deal.start), "application/json", f"{name}.json"
    return HttpResponse(content + "\n", kind, headers=attachment(name))
