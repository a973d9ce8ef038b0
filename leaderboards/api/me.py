"""The caller's own record. It is in this app because streaks are."""

from django.http import StreamingHttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.limits import ACCOUNT_CHANGES
from accounts.services import players
from common import clock
from common.errors import Code, Refusal
from leaderboards import limits, shapes
from leaderboards.selectors.export import export_chunks
from leaderboards.selectors.records import profile_json
from protocol.downloads import download
from protocol.payloads import Input
from protocol.ratelimit import address_of
from protocol.schema import operation


class NewName(Input):
    name = serializers.CharField(help_text="Up to 32 characters, unique whatever their case.")


class Me(APIView):
    @operation("getMe", "Get your streaks, statistics and ratings", {200: shapes.Profile})
    def get(self, request: Request) -> Response:
        return Response(profile_json(caller(request), clock.now()))

    @operation(
        "rename",
        "Change your name",
        {200: shapes.Profile},
        [Code.RATE_LIMITED],
        body=NewName,
        sends={"Renamed": {"name": "Deeper Deal"}},
    )
    def patch(self, request: Request) -> Response:
        ACCOUNT_CHANGES.spend(caller(request).id)
        players.rename(caller(request), NewName.read(request.data)["name"])
        return self.get(request)

    @operation("deleteMe", "Delete yourself, with all your games", {204: None})
    def delete(self, request: Request) -> Response:
        """Refused for a registered person, whom a leaked token must not be able to erase."""
        if caller(request).is_registered:
            message = "An account is deleted with its password, at /account/delete."
            raise Refusal(Code.INVALID_REQUEST, message)
        players.delete(caller(request))
        return Response(status=204)


class Export(APIView):
    @operation(
        "exportMe",
        "Download everything that is kept about you",
        {200: shapes.Export},
        [Code.RATE_LIMITED],
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        limits.DOWNLOADS.spend(address_of(request))
        chunks = export_chunks(caller(request), clock.now())
        return download(chunks, "faceup-export.json", "application/json")
