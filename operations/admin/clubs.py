from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest

from clubs.models import MEMBER_ROLES, Club, Membership, Role
from operations.admin.base import Renamable, link_to_search
from operations.admin.lists import NAME_HELP, IndexedList, name_matches


@admin.register(Club)
class ClubAdmin(IndexedList, Renamable):
    """The invitation is not shown: staff get into a club as anyone does."""

    readonly_fields = ("id", "owner", "members", "approval", "created_at", "its_tournaments")
    fields = ("name", "name_locked", *readonly_fields)
    list_display = ("name", "members", "created_at", "its_tournaments")
    ordering = ("-created_at",)
    search_fields = ("name",)
    search_help_text = f"A name, or a whole id. {NAME_HELP}"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        inside = Membership.objects.filter(club=OuterRef("pk"), role__in=MEMBER_ROLES)
        size = inside.values("club").annotate(size=Count("pk")).values("size")
        return Club.objects.annotate(size=Subquery(size))

    def matches(self, request: HttpRequest, term: str) -> list[Q]:
        return [Q(pk=term), name_matches(Club.objects.all(), term, "created_at")]

    @admin.display
    def members(self, club: Club) -> int:
        return int(vars(club)["size"])

    @admin.display
    def owner(self, club: Club) -> str:
        player = club.memberships.get(role=Role.OWNER).player
        return link_to_search("admin:accounts_player_changelist", player.id, player.name)

    @admin.display(description="Tournaments")
    def its_tournaments(self, club: Club) -> str:
        return link_to_search("admin:tournaments_tournament_changelist", club.id, "Tournaments")
