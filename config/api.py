from django.urls import include, path

urlpatterns = [
    path("", include(f"{app}.api"))
    for app in ("accounts", "games", "analysis", "races", "leaderboards")
]
