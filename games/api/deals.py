from collections.abc import Callable

from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.authentication import caller, viewer
from common import clock
from common.errors import Code
from common.http.downloads import JsonFile, TextFile
from common.http.priorities import Priority, with_priority
from common.http.replies import Ok
from common.http.schema import Handler, operation
from faceup_engine.layout_forms import SolvitaireLayoutJson, solvitaire_layout
from games import calendar, inputs, replies, selectors
from games.api import examples
from games.models import Deal
from games.replies import DailyJson, GameListJson
from games.services import dailies

LayoutFile = TextFile | JsonFile[SolvitaireLayoutJson]


@with_priority(Priority.NEW_GAMES)
class Games(APIView):
    permission_classes = (AllowAny,)

    @operation("listGames", "List the games on offer, with their rules as data")
    def get(self, request: Request) -> Ok[GameListJson]:
        return Ok(replies.game_list_json(calendar.today()))


@with_priority(Priority.NEW_GAMES)
class DailyDetail(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "getDaily", "Get a daily, without its cards", [Code.NOT_FOUND], example_reply=examples.DAILY
    )
    def get(self, request: Request, game: str, date: str) -> Ok[DailyJson]:
        now = clock.now()
        daily = dailies.daily_named(game, date, calendar.day_at(now))
        return Ok(replies.daily_json(daily, viewer(request), now))


def _exports(name: str, what: str) -> Callable[[Handler], Handler]:
    return operation(
        name,
        f"Export {what}, as board text or Solvitaire JSON",
        [Code.DEAL_IS_LIVE, Code.NOT_FOUND],
        query=inputs.LayoutQuery,
    )


class SeedLayout(APIView):
    permission_classes = (AllowAny,)

    @_exports("exportSeed", "a seed's deal")
    def get(self, request: Request, game: str, seed: str) -> LayoutFile:
        return _layout_file(request, selectors.deal_named(selectors.game_named(game), seed))


@with_priority(Priority.PLAY)
class AttemptLayout(APIView):
    @_exports("exportAttempt", "an attempt's deal")
    def get(self, request: Request, id: str) -> LayoutFile:
        return _layout_file(request, selectors.own_attempt(caller(request), id).deal)


class ReplayLayout(APIView):
    permission_classes = (AllowAny,)

    @_exports("exportReplay", "a replay's deal")
    def get(self, request: Request, id: str) -> LayoutFile:
        return _layout_file(request, selectors.replayed_attempt(id, clock.now()).deal)


def _layout_file(request: Request, deal: Deal) -> LayoutFile:
    selectors.require_not_live(deal, clock.now(), "It can be exported")
    name = f"{deal.game}-{deal.seed or 'layout'}"
    if inputs.LayoutQuery.read_url(request)["format"] == "text":
        return TextFile(deal.start.to_text(), f"{name}.txt")
    return JsonFile(solvitaire_layout(deal.start), f"{name}.json")
