from django.urls import path

from games.api import attempts, deals, moves, replays

urlpatterns = [
    path("games", deals.Games.as_view()),
    path("dailies/<str:game>/<str:date>", deals.DailyDetail.as_view()),
    path("deals/<str:game>/<str:seed>/layout", deals.SeedLayout.as_view()),
    path("attempts", attempts.Attempts.as_view()),
    path("attempts/<id:id>", attempts.AttemptDetail.as_view()),
    path("attempts/<id:id>/moves", moves.Moves.as_view()),
    path("attempts/<id:id>/resign", attempts.Resign.as_view()),
    path("attempts/<id:id>/pause", attempts.Pause.as_view()),
    path("attempts/<id:id>/resume", attempts.Resume.as_view()),
    path("attempts/<id:id>/layout", deals.AttemptLayout.as_view()),
    path("replays/<id:id>", replays.Replay.as_view()),
    path("replays/<id:id>/practice", replays.Branch.as_view()),
    path("replays/<id:id>/layout", deals.ReplayLayout.as_view()),
]
