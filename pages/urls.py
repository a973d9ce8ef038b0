from django.urls import path

from pages.views import account, archive, home, leaderboard, profile, races, replays, service, table

urlpatterns = [
    path("", home.home, name="home"),
    path("daily/<str:game>", table.daily, name="daily"),
    path("daily/<str:game>/<str:when>", table.daily, name="daily"),
    path("play/<str:game>", table.practice, name="practice"),
    path("play/<str:game>/<str:seed>", table.practice, name="practice"),
    path("attempts/<id:id>", table.attempt, name="attempt"),
    path("leaderboards/<str:game>", leaderboard.leaderboard, name="leaderboard"),
    path("archive/<str:game>", archive.archive, name="archive"),
    path("rules/<str:game>", home.rules, name="rules"),
    path("race", races.hub, name="races"),
    path("race/<id:id>", races.race, name="race"),
    path("race/<id:id>/replays", replays.race_replays, name="race-replays"),
    path("replay/<id:id>", replays.replay, name="replay"),
    path("ladder/<str:game>", races.ladder, name="ladder"),
    path("profile", profile.profile, name="profile"),
    path("account/name", account.Rename.as_view(), name="rename"),
    path("account/register", account.Register.as_view(), name="register"),
    path("account/sign-in", account.SignIn.as_view(), name="sign-in"),
    path("account/sign-out", account.sign_out, name="sign-out"),
    path("account/recover", account.Recover.as_view(), name="recover"),
    path("account/password", account.ChangePassword.as_view(), name="password"),
    path("account/delete", account.Delete.as_view(), name="delete"),
    path("healthz", service.health),
    path("manifest.webmanifest", service.manifest, name="manifest"),
    path("service-worker.js", service.service_worker),
    path("offline", service.offline, name="offline"),
]
