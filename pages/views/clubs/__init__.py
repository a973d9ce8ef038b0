from django.urls import path

from pages.views.clubs import chat, joining, managing, overview

urlpatterns = [
    path("clubs", joining.hub, name="clubs"),
    path("join", joining.pasted, name="pasted-club-link"),
    path("join/<str:code>", joining.invitation, name="join-club"),
    path("clubs/<id:id>", overview.club, name="club"),
    path("clubs/<id:id>/waiting", joining.waiting, name="club-waiting"),
    path("clubs/<id:id>/tournaments", overview.tournaments, name="club-events"),
    path("clubs/<id:id>/members", managing.members, name="club-members"),
    path("clubs/<id:id>/members/<id:player>", managing.member, name="club-member"),
    path("clubs/<id:id>/settings", managing.settings, name="club-settings"),
    path("clubs/<id:id>/chat", chat.chat, name="club-chat"),
    path("clubs/<id:id>/chat/change", chat.change, name="change-club-chat"),
    path("clubs/<id:id>/change", managing.change, name="change-club"),
    path("calendars/<id:key>.ics", overview.calendar, name="club-calendar"),
]
