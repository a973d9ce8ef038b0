from django.urls import path
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.authentication import caller, viewer
from accounts.cookies import browser_of
from accounts.credentials import credential_among
from accounts.models import Player
from clubs.selectors import membership_of
from common import clock
from common.errors import Code
from common.http.origins import site_of
from common.http.paging import PageJson, PageQuery, page_json
from common.http.priorities import with_priority
from common.http.ratelimit import address_of
from common.http.replies import Created, Ok
from common.http.schema import operation
from games.models import League
from games.replies import AttemptSnapshotJson, attempt_snapshot
from tournaments import inputs, limits, replies, selectors
from tournaments.priority import note_entrant, note_reader, priority_of_visitor
from tournaments.replies import StandingsJson, TournamentJson
from tournaments.services import cancelling, entries, launching, organising, results, schedule

_ERRORS = [Code.NOT_FOUND, Code.RATE_LIMITED]
_WRITE_ERRORS = [*_ERRORS, Code.FORBIDDEN]
_EVENING = {"name": "Friday night", "game": "saratoga", "deals": 3, "duration_s": 1200}


def _tournament_for(request: Request, tournament_id: str) -> TournamentJson:
    player, now = viewer(request), clock.now()
    found = results.up_to_date(player, tournament_id)
    (shown,) = replies.tournaments_json([found], site_of(request), player, now)
    note_reader(credential_among(request.headers), shown)
    return shown


def rate_limited_caller(request: Request) -> Player:
    player = caller(request)
    limits.REQUESTS.spend(player.id)
    return player


class Tournaments(APIView):
    permission_classes = (IsAuthenticatedOrReadOnly,)

    @operation(
        "listTournaments",
        "Page through the site's tournaments and your own",
        [Code.NOT_FOUND],
        query=inputs.TournamentsQuery,
    )
    def get(self, request: Request) -> Ok[PageJson[TournamentJson]]:
        """Your own are those that you made or entered, and your clubs'. The soonest come first."""
        query, player = inputs.TournamentsQuery.read_url(request), viewer(request)
        schedule.catch_up()
        now = clock.now()
        if query["club"]:
            found = selectors.of_club(membership_of(player, query["club"]).club_id, now)
        else:
            league = query["league"] or (League.of_player(player) if player else League.HUMANS)
            found = selectors.listed_or_own(player, League(league), now)
        page = found[query["offset"] : query["offset"] + query["limit"]]
        shown = [results.closed_if_over(each) for each in page]
        rows = replies.tournaments_json(shown, site_of(request), player, now)
        return Ok(page_json(request, query, found.count(), rows))

    @operation(
        "createTournament",
        "Create a tournament",
        [*_ERRORS, Code.LIMIT_REACHED],
        body=inputs.NewTournament,
        example_bodies={"An evening": _EVENING},
    )
    def post(self, request: Request) -> Created[TournamentJson]:
        """If any part is refused, nothing is done: no club is made, and no name is changed."""
        terms, player = inputs.NewTournament.read(request.data), caller(request)
        limits.NEW_TOURNAMENTS.spend(player.id)
        created = launching.launch(player, terms, address_of(request))
        return Created(_tournament_for(request, created.id))


@with_priority(priority_of_visitor)
class TournamentDetail(APIView):
    permission_classes = (IsAuthenticatedOrReadOnly,)

    @operation("getTournament", "Get a tournament", [Code.NOT_FOUND])
    def get(self, request: Request, id: str) -> Ok[TournamentJson]:
        return Ok(_tournament_for(request, id))

    @operation(
        "editTournament",
        "Change a tournament before its start",
        [*_WRITE_ERRORS, Code.TOURNAMENT_STARTED, Code.TOURNAMENT_OVER, Code.LIMIT_REACHED],
        body=inputs.TournamentChanges,
        example_bodies={"More deals": {"deals": 5}},
    )
    def patch(self, request: Request, id: str) -> Ok[TournamentJson]:
        """What is left out stays as it is. Those that repeat after it follow suit."""
        changes = inputs.TournamentChanges.read(request.data)
        organising.edit(rate_limited_caller(request), id, changes, address_of(request))
        return Ok(_tournament_for(request, id))


class Cancel(APIView):
    @operation(
        "cancelTournament",
        "Cancel a tournament",
        [*_WRITE_ERRORS, Code.TOURNAMENT_OVER],
        body=inputs.Cancellation,
        example_bodies={"Only this one": {}},
    )
    def post(self, request: Request, id: str) -> Ok[TournamentJson]:
        with_series = inputs.Cancellation.read(request.data)["series"]
        cancelling.cancel(rate_limited_caller(request), id, with_series=with_series)
        return Ok(_tournament_for(request, id))


class Join(APIView):
    @operation(
        "joinTournament",
        "Enter a tournament",
        [*_WRITE_ERRORS, Code.TOURNAMENT_OVER],
        body=inputs.Entering,
        example_bodies={"As you are": {}},
    )
    def post(self, request: Request, id: str) -> Ok[TournamentJson]:
        name = inputs.Entering.read(request.data)["player_name"]
        entries.join(rate_limited_caller(request), id, address_of(request), name)
        return Ok(_tournament_for(request, id))


class Leave(APIView):
    @operation("leaveTournament", "Leave a tournament", _ERRORS)
    def post(self, request: Request, id: str) -> Ok[TournamentJson]:
        """Your results stay, and joining again resumes them."""
        entries.leave(rate_limited_caller(request), id)
        return Ok(_tournament_for(request, id))


@with_priority(priority_of_visitor)
class Next(APIView):
    @operation(
        "nextDeal",
        "Start the clock on your next deal",
        [*_WRITE_ERRORS, Code.NOT_STARTED, Code.NO_MORE_DEALS, Code.TOURNAMENT_OVER],
        # A repeat finds the game in play, and receipts would slow a crowd's start by a third.
        takes_key=False,
    )
    def post(
        self, request: Request, id: str
    ) -> Created[AttemptSnapshotJson] | Ok[AttemptSnapshotJson]:
        """An attempt still in play is returned instead, with 200. A round needs no joining."""
        attempt, is_new = entries.next_attempt(
            rate_limited_caller(request), id, address_of(request), browser_of(request)
        )
        assert attempt.expires_at
        note_entrant(credential_among(request.headers), id, attempt.expires_at, has_played=True)
        snapshot = attempt_snapshot(attempt, clock.now())
        return Created(snapshot) if is_new else Ok(snapshot)


@with_priority(priority_of_visitor)
class Standings(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "getStandings",
        "Page through a tournament's standings, and find your own rank",
        [Code.NOT_FOUND],
        query=PageQuery,
    )
    def get(self, request: Request, id: str) -> Ok[StandingsJson]:
        query, player = PageQuery.read_url(request), viewer(request)
        tournament = results.up_to_date(player, id)
        standings, is_over = selectors.Standings(tournament), tournament.is_closed
        rows = standings.page(query["offset"], query["limit"])
        listed = [replies.standing_json(row, is_over) for row in rows]
        page = page_json(request, query, standings.count(), listed)
        return Ok({**page, "me": replies.own_row_json(standings.of(player), is_over)})


class EntrantDetail(APIView):
    @operation("removeEntrant", "Remove an entrant, and keep them out", _WRITE_ERRORS)
    def delete(self, request: Request, id: str, player: str) -> Ok[TournamentJson]:
        entries.set_removed(rate_limited_caller(request), id, player, True)
        return Ok(_tournament_for(request, id))

    @operation("restoreEntrant", "Undo the removal of an entrant", _WRITE_ERRORS)
    def put(self, request: Request, id: str, player: str) -> Ok[TournamentJson]:
        entries.set_removed(rate_limited_caller(request), id, player, False)
        return Ok(_tournament_for(request, id))


urlpatterns = [
    path("tournaments", Tournaments.as_view()),
    path("tournaments/<id:id>", TournamentDetail.as_view()),
    path("tournaments/<id:id>/join", Join.as_view()),
    path("tournaments/<id:id>/leave", Leave.as_view()),
    path("tournaments/<id:id>/next", Next.as_view()),
    path("tournaments/<id:id>/cancel", Cancel.as_view()),
    path("tournaments/<id:id>/standings", Standings.as_view()),
    path("tournaments/<id:id>/entrants/<id:player>", EntrantDetail.as_view()),
]
