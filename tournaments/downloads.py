"""The routes that give a tournament's results as files."""

from django.urls import path
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.authentication import viewer
from accounts.limits import DOWNLOADS
from common import clock
from common.errors import Code, Refusal
from common.http.downloads import CsvStream, JsonLinesStream
from common.http.ratelimit import address_of
from common.http.schema import operation
from leaderboards.inputs import CsvOptions
from tournaments import open_data
from tournaments.models import Tournament
from tournaments.services import results

_ERRORS = [Code.DEAL_IS_LIVE, Code.NOT_FOUND, Code.RATE_LIMITED]


class TournamentJsonLines(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "downloadTournament",
        "Download a tournament that is over, with its seeds, standings and lines",
        _ERRORS,
    )
    def get(self, request: Request, id: str) -> JsonLinesStream[open_data.RecordJson]:
        """JSON Lines: the tournament, its deals, then each entrant followed by their games.

        `faceup verify` checks it.
        """
        tournament = _closed(request, id)
        records = open_data.json_records(tournament, clock.now())
        return JsonLinesStream(records, f"{_file_stem(tournament)}.jsonl")


class TournamentCsv(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "downloadStandings",
        "Download the standings of a tournament that is over as CSV",
        _ERRORS,
        query=CsvOptions,
    )
    def get(self, request: Request, id: str) -> CsvStream:
        """A row for each entrant, with four columns for each deal.

        A game that does not count has the status `voided` or `too_fast`. A name that a spreadsheet
        would run as a formula gets an apostrophe before it.
        """
        query, tournament = CsvOptions.read_url(request), _closed(request, id)
        text = open_data.csv_text(tournament, bom=query["bom"])
        return CsvStream(text, f"{_file_stem(tournament)}.csv")


def _closed(request: Request, tournament_id: str) -> Tournament:
    tournament = results.up_to_date(viewer(request), tournament_id)
    if not tournament.is_closed:
        end = f"{tournament.ends_at:%H:%M UTC on %Y-%m-%d}"
        message = f"This tournament's results can be downloaded once it ends, at {end}."
        raise Refusal(Code.DEAL_IS_LIVE, message)
    DOWNLOADS.spend(address_of(request))
    return tournament


def _file_stem(tournament: Tournament) -> str:
    """Without its name, which is a player's text."""
    return f"tournament-{tournament.starts_at:%Y-%m-%d}-{tournament.id}"


urlpatterns = [
    path("tournaments/<id:id>/results.jsonl", TournamentJsonLines.as_view()),
    path("tournaments/<id:id>/results.csv", TournamentCsv.as_view()),
]
