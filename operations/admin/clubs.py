from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from clubs.models import MEMBER_ROLES, Club, Role
from operations.admin.base import Titled, link_to_search


@admin.register(Club)
class ClubAdmin(Titled):
    """The invitation is not shown: staff get into a club as anyone does."""

    readonly_fields = ("id", "owner", "members", "approval", "created_at", "its_tournaments")
    fields = ("name", "name_locked", *readonly_fields)
    list_display = ("name", "members", "created_at", "its_tournaments")
    ordering = ("-created_at",)
    search_fields = ("name", "id__exact")
    search_help_text = "Part of a name, or a whole id."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        size = Count("memberships", filter=Q(memberships__role__in=MEMBER_ROLES))
        return Club.objects.annotate(size=size)

    @admin.display(ordering="size")
    def members(self, club: Club) -> int:
        return int(vars(club)["size"])

    @admin.display
    def owner(self, club: Club) -> str:
        player = club.memberships.get(role=Role.OWNER).player
        return link_to_search("admin:accounts_player_changelist", player.id, player.name)

    @admin.display(description="Tournaments")
    def its_tournaments(self, club: Club) -> str:
        return link_to_search("admin:tournaments_tournament_changelist", club.id, "Tournaments")
