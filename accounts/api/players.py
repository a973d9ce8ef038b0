from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts import inputs, limits, replies
from accounts.authentication import caller, require_csrf_token, viewer
from accounts.replies import PlayerJson, PlayerWithTokenJson
from accounts.services import bots, players, tokens
from common.errors import Code
from common.http.paging import ListJson, list_json
from common.http.ratelimit import address_of
from common.http.replies import Created, NoContent, Ok
from common.http.schema import operation


class Players(APIView):
    permission_classes = (AllowAny,)

    def get_authenticators(self) -> list[BaseAuthentication]:
        """An open site ignores credentials here, so that a dead token cannot stop a new start."""
        return super().get_authenticators() if settings.INVITATION_ONLY else []

    @operation(
        "createPlayer",
        "Create a player, and get its token",
        [Code.FORBIDDEN, Code.RATE_LIMITED],
        body=inputs.NewPlayer,
        example_bodies={
            "A bot with a made-up name": {"bot": True},
            "A named bot": {"name": "Deep Deal"},
        },
        example_reply=replies.EXAMPLE_NEW_PLAYER,
    )
    def post(self, request: Request) -> Created[PlayerWithTokenJson]:
        """Needs no sign-in. Keep the token: it is the only way back to this player.

        On a site that is by invitation only it needs a member's token, and makes a bot of theirs.
        """
        wanted = inputs.NewPlayer.read(request.data)
        limits.NEW_PLAYERS.spend(address_of(request))
        if settings.INVITATION_ONLY and wanted["bot"]:
            player, secret = bots.create(caller(request), wanted["name"])
        else:
            with transaction.atomic():
                player = players.create_player(wanted["name"], bot=wanted["bot"])
                _, secret = tokens.issue(player)
        return Created(replies.player_with_token_json(player, secret))


class Guests(APIView):
    permission_classes = (AllowAny,)

    @operation("createGuest", "Become a guest, in a browser", [Code.RATE_LIMITED])
    def post(self, request: Request) -> Ok[PlayerJson] | Created[PlayerJson]:
        """The site's own way in: a cookie instead of a token. Asking twice makes one guest."""
        if player := viewer(request):
            # Renews the cookie, so that someone who keeps playing keeps their history.
            if not request.headers.get("Authorization"):
                request.session.modified = True
            return Ok(replies.player_json(player))
        require_csrf_token(request)
        limits.NEW_PLAYERS.spend(address_of(request))
        player = players.create_player(bot=False)
        login(request, player)
        return Created(replies.player_json(player))


class Bots(APIView):
    @operation("listBots", "List the bots that you own")
    def get(self, request: Request) -> Ok[ListJson[PlayerJson]]:
        return Ok(list_json(map(replies.player_json, caller(request).bots.order_by("created_at"))))

    @operation(
        "createBot",
        "Create a bot that you own",
        [Code.RATE_LIMITED],
        body=inputs.NewBot,
        example_bodies={"Named": {"name": "Deep Deal"}},
        example_reply=replies.EXAMPLE_NEW_PLAYER,
    )
    def post(self, request: Request) -> Created[PlayerWithTokenJson]:
        """For registered people. Races between one owner's bots are never rated."""
        owner = caller(request)
        limits.ACCOUNT_CHANGES.spend(owner.id)
        bot, secret = bots.create(owner, inputs.NewBot.read(request.data)["name"])
        return Created(replies.player_with_token_json(bot, secret))


class BotDetail(APIView):
    @operation("deleteBot", "Delete a bot, with its games", [Code.NOT_FOUND])
    def delete(self, request: Request, id: str) -> NoContent:
        players.delete(bots.find(caller(request), id))
        return NoContent()
