from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("accounts.api")),
    path("api/v1/", include("games.api")),
    path("api/v1/", include("races.api")),
    path("api/v1/", include("leaderboards.api")),
    path("", include("pages.urls")),
]

handler400 = "pages.views.errors.bad_request"
handler404 = "pages.views.errors.not_found"
handler500 = "pages.views.errors.server_error"
