from django.urls import path
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.authentication import caller
from clubs.selectors import membership_of
from common import clock
from common.errors import Code
from common.http.origins import site_of
from common.http.paging import PageJson, PageQuery, page_json
from common.http.ratelimit import address_of
from common.http.replies import Created, Ok
from common.http.schema import operation
from tournaments import inputs, limits, season_selectors
from tournaments.api import rate_limited_caller
from tournaments.season_replies import (
    SeasonJson,
    SeasonStandingsJson,
    seasons_json,
    standing_json,
)
from tournaments.season_table import Table
from tournaments.services import schedule, seasons

_ERRORS = [Code.NOT_FOUND, Code.RATE_LIMITED]
_WRITE_ERRORS = [*_ERRORS, Code.FORBIDDEN]
_QUARTER = {"name": "Spring league", "games": ["saratoga"], "every": "week", "rounds": 13}


def _season_for(request: Request, season_id: str) -> SeasonJson:
    player = caller(request)
    season = seasons.up_to_date(player, season_id)
    return seasons_json([season], site_of(request), player, clock.now())[0]


class ClubSeasons(APIView):
    @operation("listSeasons", "Page through a club's seasons", [Code.NOT_FOUND], query=PageQuery)
    def get(self, request: Request, id: str) -> Ok[PageJson[SeasonJson]]:
        """The newest come first."""
        query, player = PageQuery.read_url(request), caller(request)
        found = season_selectors.of_club(membership_of(player, id).club_id)
        schedule.catch_up()
        page = list(found[query["offset"] : query["offset"] + query["limit"]])
        rows = seasons_json(page, site_of(request), player, clock.now())
        return Ok(page_json(request, query, found.count(), rows))

    @operation(
        "createSeason",
        "Create a season in a club",
        [*_ERRORS, Code.LIMIT_REACHED],
        body=inputs.NewSeason,
        example_bodies={"A quarter": _QUARTER},
    )
    def post(self, request: Request, id: str) -> Created[SeasonJson]:
        """Every member of its league is in each round, with nothing to enter."""
        terms, player = inputs.NewSeason.read(request.data), caller(request)
        limits.NEW_TOURNAMENTS.spend(player.id)
        created = seasons.create(player, id, terms, address_of(request))
        return Created(_season_for(request, created.id))


class SeasonDetail(APIView):
    @operation("getSeason", "Get a season, and the id of its current round", [Code.NOT_FOUND])
    def get(self, request: Request, id: str) -> Ok[SeasonJson]:
        return Ok(_season_for(request, id))


class SeasonStandings(APIView):
    @operation(
        "getSeasonStandings",
        "Page through a season's table, and find your own rank",
        [Code.NOT_FOUND],
        query=PageQuery,
    )
    def get(self, request: Request, id: str) -> Ok[SeasonStandingsJson]:
        """Over the rounds that have ended. It lists the members who have played one."""
        query, player = PageQuery.read_url(request), caller(request)
        table = Table(seasons.up_to_date(player, id))
        rows = [standing_json(row) for row in table.page(query["offset"], query["limit"])]
        page, own = page_json(request, query, table.count(), rows), table.of(player)
        return Ok({**page, "me": standing_json(own) if own else None})


class End(APIView):
    @operation("endSeason", "End a season early, and keep its table", _WRITE_ERRORS)
    def post(self, request: Request, id: str) -> Ok[SeasonJson]:
        """A round that is on plays out, and is the last. With no round yet, it is cancelled."""
        seasons.end(rate_limited_caller(request), id)
        return Ok(_season_for(request, id))


class Cancel(APIView):
    @operation("cancelSeason", "Cancel a season", [*_WRITE_ERRORS, Code.TOURNAMENT_OVER])
    def post(self, request: Request, id: str) -> Ok[SeasonJson]:
        """A round that is on is cancelled too, and nobody wins the season."""
        seasons.cancel(rate_limited_caller(request), id)
        return Ok(_season_for(request, id))


class Next(APIView):
    @operation(
        "startNextSeason",
        "Start the next season, on the same terms",
        [*_WRITE_ERRORS, Code.LIMIT_REACHED],
        takes_key=False,  # a repeat finds the season that was started
    )
    def post(self, request: Request, id: str) -> Created[SeasonJson] | Ok[SeasonJson]:
        """It begins when a round would next have come. If it exists, it is returned with 200."""
        following, is_new = seasons.start_next(
            rate_limited_caller(request), id, address_of(request)
        )
        shown = _season_for(request, following.id)
        return Created(shown) if is_new else Ok(shown)


urlpatterns = [
    path("clubs/<id:id>/seasons", ClubSeasons.as_view()),
    path("seasons/<id:id>", SeasonDetail.as_view()),
    path("seasons/<id:id>/standings", SeasonStandings.as_view()),
    path("seasons/<id:id>/end", End.as_view()),
    path("seasons/<id:id>/cancel", Cancel.as_view()),
    path("seasons/<id:id>/next", Next.as_view()),
]
