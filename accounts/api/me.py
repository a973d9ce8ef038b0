from rest_framework.request import Request
from rest_framework.views import APIView

from accounts import inputs, limits
from accounts.authentication import caller
from accounts.profile import ExportJson, ProfileJson, export_json, profile_json
from accounts.services import players
from common import clock
from common.errors import Code, Refusal
from common.http.downloads import JsonStream
from common.http.ratelimit import address_of
from common.http.replies import NoContent, Ok
from common.http.schema import operation


class Me(APIView):
    @operation("getMe", "Get your streaks, statistics and ratings")
    def get(self, request: Request) -> Ok[ProfileJson]:
        return Ok(profile_json(caller(request), clock.now()))

    @operation(
        "rename",
        "Change your name",
        [Code.FORBIDDEN, Code.RATE_LIMITED],
        body=inputs.NewName,
        example_bodies={"Renamed": {"name": "Deeper Deal"}},
    )
    def patch(self, request: Request) -> Ok[ProfileJson]:
        limits.ACCOUNT_CHANGES.spend(caller(request).id)
        players.rename(caller(request), inputs.NewName.read(request.data)["name"])
        return self.get(request)

    @operation("deleteMe", "Delete yourself, with all your games")
    def delete(self, request: Request) -> NoContent:
        """Refused for a registered person, whom a leaked token must not be able to erase."""
        if caller(request).is_registered:
            message = "An account is deleted with its password, at /account/delete."
            raise Refusal(Code.INVALID_REQUEST, message)
        players.delete(caller(request))
        return NoContent()


class Visibility(APIView):
    @operation(
        "setVisibility",
        "Make your profile private, or public",
        [Code.RATE_LIMITED],
        body=inputs.Visibility,
        example_bodies={"Private": {"private": True}},
    )
    def put(self, request: Request) -> Ok[ProfileJson]:
        """Your results stay on the leaderboards either way."""
        player = caller(request)
        limits.ACCOUNT_CHANGES.spend(player.id)
        players.set_private(player, inputs.Visibility.read(request.data)["private"])
        return Ok(profile_json(player, clock.now()))


class Export(APIView):
    @operation("exportMe", "Download everything that is kept about you", [Code.RATE_LIMITED])
    def get(self, request: Request) -> JsonStream[ExportJson]:
        limits.DOWNLOADS.spend(address_of(request))
        return JsonStream(export_json(caller(request), clock.now()), "faceup-export.json")
