from django.http import StreamingHttpResponse
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import viewer
from accounts.shapes import EXAMPLE_PLAYER
from common import clock
from common.errors import Code, Refusal
from games.models import Daily
from games.selectors import require_not_live
from games.services.dailies import daily_named
from leaderboards import limits, shapes
from leaderboards.inputs import BoardChoice, BoardFile, BoardQuery
from leaderboards.periods import Span, parse_period
from leaderboards.selectors import open_data
from leaderboards.selectors.boards import open_board
from protocol.downloads import download
from protocol.paging import next_url
from protocol.ratelimit import address_of
from protocol.schema import FILE, list_of, operation

_DOWNLOAD_ERRORS = [Code.DEAL_IS_LIVE, Code.NOT_FOUND, Code.RATE_LIMITED]
_EXAMPLE_ROW = {
    "rank": 1,
    "player": EXAMPLE_PLAYER,
    "moves": 104,
    "undos": 0,
    "elapsed_ms": 100_000,
    "replay": None,
    "points": 750,
}


class Board(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "getLeaderboard",
        "Page through a leaderboard, and find your own rank",
        {200: shapes.Leaderboard},
        [Code.NOT_FOUND],
        query=BoardQuery,
        gets={
            "period": "2026-12-25",
            "count": 1,
            "next": None,
            "me": None,
            "results": [_EXAMPLE_ROW],
        },
    )
    def get(self, request: Request, game: str, period: str) -> Response:
        """Bots are under `league=bots`."""
        query = BoardQuery.read_url(request)
        board = open_board(game, parse_period(period, clock.now().date()).name, query)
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

    @operation(
        "getHistogram",
        "See how a day's scores are spread",
        {200: list_of(shapes.Bar)},
        [Code.NOT_FOUND],
        query=BoardChoice,
    )
    def get(self, request: Request, game: str, period: str) -> Response:
        day = parse_period(period, clock.now().date())
        if day.span is not Span.DAY:
            raise Refusal(Code.NOT_FOUND, "Only a day's board has a histogram.")
        board = open_board(game, day.name, BoardChoice.read_url(request))
        return Response({"next": None, "results": board.histogram()})


class ResultLines(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "downloadResults",
        "Download a final daily, with its seed, layout and ranked lines",
        {(200, "application/jsonl"): FILE},
        _DOWNLOAD_ERRORS,
    )
    def get(self, request: Request, game: str, date: str) -> StreamingHttpResponse:
        """JSON Lines: the daily, then each row of its four boards. `faceup verify` checks it."""
        daily = _final_daily(request, game, date)
        lines = open_data.json_lines(daily, clock.now())
        return download(lines, f"{game}-{daily.date}.jsonl", "application/jsonl")


class ResultTable(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "downloadBoard",
        "Download one of a final daily's boards as CSV",
        {(200, "text/csv"): FILE},
        _DOWNLOAD_ERRORS,
        query=BoardFile,
    )
    def get(self, request: Request, game: str, date: str) -> StreamingHttpResponse:
        """A name that a spreadsheet would run as a formula gets an apostrophe before it."""
        query, day = BoardFile.read_url(request), _final_daily(request, game, date).date
        rows = open_data.csv_rows(open_board(game, day.isoformat(), query), bom=query["bom"])
        name = f"{game}-{day}-{query['league']}-{query['by']}.csv"
        return download(rows, name, "text/csv; charset=utf-8")


def _final_daily(request: Request, game: str, date: str) -> Daily:
    now = clock.now()
    daily = daily_named(game, date, now.date())
    require_not_live(daily.deal, now, "Its results can be downloaded")
    limits.DOWNLOADS.spend(address_of(request))
    return daily
