from django.urls import path

from leaderboards.api import boards, me

urlpatterns = [
    path("me", me.Me.as_view()),
    path("me/export", me.Export.as_view()),
    path("leaderboards/<str:game>/<str:period>", boards.Board.as_view()),
    path("leaderboards/<str:game>/<str:period>/histogram", boards.Histogram.as_view()),
    path("dailies/<str:game>/<str:date>/results.jsonl", boards.ResultLines.as_view()),
    path("dailies/<str:game>/<str:date>/results.csv", boards.ResultTable.as_view()),
]
