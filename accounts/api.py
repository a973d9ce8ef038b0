from typing import Any

from django.contrib.auth import login
from django.db import transaction
from django.urls import path
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import limits, shapes
from accounts.authentication import bearer_secret, caller, require_csrf_token, viewer
from accounts.models import Player, Token
from accounts.services import bots, players, tokens
from common.errors import Code
from protocol.payloads import Input
from protocol.ratelimit import address_of
from protocol.schema import list_of, operation

_CHANGING = [Code.NOT_FOUND, Code.RATE_LIMITED]
_EXAMPLE_SECRET = {"token": "faceup_Jx3…"}


class NewBot(Input):
    name = serializers.CharField(
        default=None, allow_null=True, help_text="Up to 32 characters. By default one is made up."
    )


class NewPlayer(NewBot):
    bot = serializers.BooleanField(default=True, help_text="False for a person's own client.")


class TokenName(Input):
    name = serializers.CharField(allow_blank=True, help_text="Up to 32 characters.")


class NewToken(Input):
    name = serializers.CharField(default="", allow_blank=True, help_text="Up to 32 characters.")
    player = serializers.CharField(default=None, allow_null=True, help_text="One of your bots.")


def changer(request: Request) -> Player:
    limits.ACCOUNT_CHANGES.spend(caller(request).id)
    return caller(request)


def token_json(request: Request, token: Token) -> dict[str, Any]:
    header = request.headers.get("Authorization")
    is_current = bool(header) and tokens.digest(bearer_secret(header or "")) == token.digest
    return {**token.to_json(), "current": is_current}


class Players(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @operation(
        "createPlayer",
        "Create a player, and get its token",
        {201: shapes.PlayerWithToken},
        [Code.RATE_LIMITED],
        body=NewPlayer,
        sends={"A bot with a made-up name": {"bot": True}, "A named bot": {"name": "Deep Deal"}},
        gets={**shapes.EXAMPLE_PLAYER, **_EXAMPLE_SECRET},
    )
    def post(self, request: Request) -> Response:
        """Needs no sign-in. Keep the token: it is the only way back to this player."""
        wanted = NewPlayer.read(request.data)
        limits.NEW_PLAYERS.spend(address_of(request))
        with transaction.atomic():
            player = players.create_player(wanted["name"], bot=wanted["bot"])
            _, secret = tokens.issue(player)
        return Response({**player.to_json(), "token": secret}, 201)


class Guests(APIView):
    permission_classes = (AllowAny,)

    @operation(
        "createGuest",
        "Become a guest, in a browser",
        {200: shapes.Player, 201: shapes.Player},
        [Code.RATE_LIMITED],
    )
    def post(self, request: Request) -> Response:
        """The site's own way in: a cookie instead of a token. Asking twice makes one guest."""
        if player := viewer(request):
            # Renews the cookie, so that someone who keeps playing keeps their history.
            if not request.headers.get("Authorization"):
                request.session.modified = True
            return Response(player.to_json())
        require_csrf_token(request)
        limits.NEW_PLAYERS.spend(address_of(request))
        player = players.create_player(bot=False)
        login(request._request, player)
        return Response(player.to_json(), 201)


class Tokens(APIView):
    @operation("listTokens", "List your tokens, and your bots'", {200: list_of(shapes.Token)})
    def get(self, request: Request) -> Response:
        results = [token_json(request, token) for token in tokens.managed_by(caller(request))]
        return Response({"next": None, "results": results})

    @operation(
        "createToken",
        "Create another token",
        {201: shapes.TokenWithSecret},
        _CHANGING,
        body=NewToken,
        sends={"Named": {"name": "laptop"}},
        gets={**shapes.EXAMPLE_TOKEN, **_EXAMPLE_SECRET},
    )
    def post(self, request: Request) -> Response:
        wanted = NewToken.read(request.data)
        holder = bots.self_or_bot(changer(request), wanted["player"])
        token, secret = tokens.issue(holder, wanted["name"])
        return Response({**token_json(request, token), "token": secret}, 201)


class TokenDetail(APIView):
    @operation(
        "renameToken",
        "Name a token",
        {200: shapes.Token},
        _CHANGING,
        body=TokenName,
        sends={"Named": {"name": "laptop"}},
    )
    def patch(self, request: Request, id: str) -> Response:
        token = tokens.find(changer(request), id)
        tokens.rename(token, TokenName.read(request.data)["name"])
        return Response(token_json(request, token))

    @operation("revokeToken", "Revoke a token", {204: None}, [Code.NOT_FOUND])
    def delete(self, request: Request, id: str) -> Response:
        """Its sockets close. A bot with no owner is out of reach once its last token is gone."""
        tokens.find(caller(request), id).delete()
        return Response(status=204)


class Rotation(APIView):
    @operation(
        "rotateToken",
        "Replace a token's secret",
        {200: shapes.TokenWithSecret},
        _CHANGING,
        creates=True,
    )
    def post(self, request: Request, id: str) -> Response:
        """The old secret stops at once, so send an Idempotency-Key in case this reply is lost."""
        token = tokens.find(changer(request), id)
        secret = tokens.rotate(token)
        return Response({**token_json(request, token), "token": secret})


class Bots(APIView):
    @operation("listBots", "List the bots that you own", {200: list_of(shapes.Player)})
    def get(self, request: Request) -> Response:
        owned = caller(request).bots.order_by("created_at")
        return Response({"next": None, "results": [bot.to_json() for bot in owned]})

    @operation(
        "createBot",
        "Create a bot that you own",
        {201: shapes.PlayerWithToken},
        [Code.RATE_LIMITED],
        body=NewBot,
        sends={"Named": {"name": "Deep Deal"}},
        gets={**shapes.EXAMPLE_PLAYER, **_EXAMPLE_SECRET},
    )
    def post(self, request: Request) -> Response:
        """For registered people. Races between one owner's bots are never rated."""
        bot, secret = bots.create(changer(request), NewBot.read(request.data)["name"])
        return Response({**bot.to_json(), "token": secret}, 201)


class BotDetail(APIView):
    @operation("deleteBot", "Delete a bot, with its games", {204: None}, [Code.NOT_FOUND])
    def delete(self, request: Request, id: str) -> Response:
        players.delete(bots.find(caller(request), id))
        return Response(status=204)


urlpatterns = [
    path("players", Players.as_view()),
    path("guests", Guests.as_view()),
    path("tokens", Tokens.as_view()),
    path("tokens/<id:id>", TokenDetail.as_view()),
    path("tokens/<id:id>/rotate", Rotation.as_view()),
    path("bots", Bots.as_view()),
    path("bots/<id:id>", BotDetail.as_view()),
]
