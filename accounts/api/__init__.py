from django.urls import path

from accounts.api import me, players, settings, tokens

urlpatterns = [
    path("players", players.Players.as_view()),
    path("guests", players.Guests.as_view()),
    path("me", me.Me.as_view()),
    path("me/visibility", me.Visibility.as_view()),
    path("me/export", me.Export.as_view()),
    path("me/settings", settings.Settings.as_view()),
    path("tokens", tokens.Tokens.as_view()),
    path("tokens/<id:id>", tokens.TokenDetail.as_view()),
    path("tokens/<id:id>/rotate", tokens.Rotation.as_view()),
    path("bots", players.Bots.as_view()),
    path("bots/<id:id>", players.BotDetail.as_view()),
]
