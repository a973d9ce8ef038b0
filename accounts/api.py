from django.contrib.auth import login
from django.db import transaction
from django.urls import path
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import limits
from accounts.authentication import require_csrf_token, viewer
from accounts.services import players, tokens
from common.payloads import Input
from common.ratelimit import address_of


class NewPlayer(Input):
    name = serializers.CharField(default=None, allow_null=True)
    bot = serializers.BooleanField(default=True)


class Players(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    def post(self, request: Request) -> Response:
        wanted = NewPlayer.read(request.data)
        limits.NEW_PLAYERS.spend(address_of(request))
        with transaction.atomic():
            player = players.create_player(wanted["name"], bot=wanted["bot"])
            token = tokens.issue_token(player)
        return Response({**player.to_json(), "token": token}, 201)


class Guests(APIView):
    """The browser's way in: a cookie instead of a token. Asking twice makes one guest."""

    permission_classes = (AllowAny,)

    def post(self, request: Request) -> Response:
        if player := viewer(request):
            # Renews the cookie, so that someone who keeps playing keeps their history.
            request.session.modified = True
            return Response(player.to_json())
        require_csrf_token(request)
        limits.NEW_PLAYERS.spend(address_of(request))
        player = players.create_player(bot=False)
        login(request._request, player)
        return Response(player.to_json(), 201)


urlpatterns = [
    path("players", Players.as_view()),
    path("guests", Guests.as_view()),
]
