from django.urls import path
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.authentication import viewer
from accounts.limits import DOWNLOADS
from common import clock
from common.errors import Code, Refusal
from common.http.downloads import CsvStream, JsonLinesStream
from common.http.paging import ListJson, list_json
from common.http.ratelimit import address_of
from common.http.replies import Ok
from common.http.schema import operation
from games import calendar
from games.models import Daily
from games.selectors import require_not_live
from games.services.dailies import daily_named
from leaderboards import inputs, open_data, profiles, replies
from leaderboards.periods import Span, parse_period
from leaderboards.replies import BarJson, LeaderboardJson
from leaderboards.selectors.ranks import chosen_leaderboard
from leaderboards.services import tally

_DOWNLOAD_ERRORS = [Code.DEAL_IS_LIVE, Code.NOT_FOUND, Code.RATE_LIMITED]


class Leaderboard(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "getLeaderboard",
        "Page through a leaderboard, and find your own rank",
        [Code.NOT_FOUND],
        query=inputs.LeaderboardQuery,
        example_reply=replies.EXAMPLE_LEADERBOARD,
    )
    def get(self, request: Request, game: str, period: str) -> Ok[LeaderboardJson]:
        """Bots are under `league=bots`."""
        query = inputs.LeaderboardQuery.read_url(request)
        leaderboard = chosen_leaderboard(game, parse_period(period, calendar.today()).name, query)
        return Ok(replies.leaderboard_json(request, query, leaderboard, viewer(request)))


class Histogram(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "getHistogram",
        "See how a day's scores are spread",
        [Code.NOT_FOUND],
        query=inputs.LeaderboardChoice,
    )
    def get(self, request: Request, game: str, period: str) -> Ok[ListJson[BarJson]]:
        day = parse_period(period, calendar.today())
        if day.span is not Span.DAY:
            raise Refusal(Code.NOT_FOUND, "Only a day's leaderboard has a histogram.")
        leaderboard = chosen_leaderboard(game, day.name, inputs.LeaderboardChoice.read_url(request))
        return Ok(list_json(replies.bars_json(leaderboard)))


class ResultsJsonLines(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "downloadResults",
        "Download a final daily, with its seed, layout and ranked lines",
        _DOWNLOAD_ERRORS,
    )
    def get(self, request: Request, game: str, date: str) -> JsonLinesStream[open_data.RecordJson]:
        """JSON Lines: the daily, then each row of its four leaderboards.

        `faceup verify` checks it.
        """
        daily = _final_daily(request, game, date)
        records = open_data.json_records(daily, clock.now())
        return JsonLinesStream(records, f"{game}-{daily.date}.jsonl")


class ResultsCsv(APIView):
    permission_classes = (AllowAny,)

    # Generated clients know it by this name.
    @operation(
        "downloadBoard",
        "Download one of a final daily's leaderboards as CSV",
        _DOWNLOAD_ERRORS,
        query=inputs.CsvQuery,
    )
    def get(self, request: Request, game: str, date: str) -> CsvStream:
        """A name that a spreadsheet would run as a formula gets an apostrophe before it."""
        query, day = inputs.CsvQuery.read_url(request), _final_daily(request, game, date).date
        text = open_data.csv_text(chosen_leaderboard(game, str(day), query), bom=query["bom"])
        return CsvStream(text, f"{game}-{day}-{query['league']}-{query['by']}.csv")


class Profile(APIView):
    permission_classes = (AllowAny,)

    @operation("getPlayer", "Get a player's ratings, streaks and replays", [Code.NOT_FOUND])
    def get(self, request: Request, id: str) -> Ok[profiles.PublicProfileJson]:
        return Ok(profiles.public_profile_json(profiles.shown_player(id), clock.now()))


def _final_daily(request: Request, game: str, date: str) -> Daily:
    now = clock.now()
    daily = daily_named(game, date, calendar.day_at(now))
    require_not_live(daily.deal, now, "Its results can be downloaded")
    DOWNLOADS.spend(address_of(request))
    tally.complete(daily)
    return daily


urlpatterns = [
    path("players/<id:id>", Profile.as_view()),
    path("leaderboards/<str:game>/<str:period>", Leaderboard.as_view()),
    path("leaderboards/<str:game>/<str:period>/histogram", Histogram.as_view()),
    path("dailies/<str:game>/<str:date>/results.jsonl", ResultsJsonLines.as_view()),
    path("dailies/<str:game>/<str:date>/results.csv", ResultsCsv.as_view()),
]
