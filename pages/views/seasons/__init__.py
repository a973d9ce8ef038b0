from django.urls import path

from pages.views.seasons import organising, overview

urlpatterns = [
    path("seasons/new", organising.new, name="new-season"),
    path("seasons/plan", organising.plan, name="season-plan"),
    path("seasons/<id:id>", overview.season, name="season"),
    path("seasons/<id:id>/rounds", overview.rounds, name="season-rounds"),
    path("seasons/<id:id>/screen", overview.screen, name="season-screen"),
    path("seasons/<id:id>/table.csv", overview.download, name="season-csv"),
    path("seasons/<id:id>/change", organising.change, name="change-season"),
    path("clubs/<id:id>/seasons", overview.of_club, name="club-seasons"),
]
