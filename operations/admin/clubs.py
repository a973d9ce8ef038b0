from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest

from chat.models import Webhook
from chat.selectors import connection_of
from chat.services import webhooks
from clubs.models import MEMBER_ROLES, Club, Membership, Role
from common import clock
from operations.admin.base import Renamable, Success, link_to_search
from operations.admin.lists import NAME_HELP, IndexedList, name_matches


@admin.register(Club)
class ClubAdmin(IndexedList, Renamable):
    """The chat's address is not shown, nor the invitation: staff get into a club as anyone does."""

    actions = ("disconnect_chat",)
    readonly_fields = (
        "id",
        "owner",
        "members",
        "approval",
        "chat",
        "created_at",
        "its_tournaments",
    )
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

    def actions_for(self, request: HttpRequest, row: Club) -> list[str]:
        return ["disconnect_chat"] if Webhook.objects.filter(club=row).exists() else []

    @admin.action(description="Disconnect the selected clubs' chats")
    def disconnect_chat(self, request: HttpRequest, rows: QuerySet[Club]) -> None:
        success = Success("The chat was disconnected.", "{count} chats were disconnected.")
        self.apply_to_all(request, rows.filter(webhook__isnull=False), webhooks.forget, success)

    @admin.display
    def chat(self, club: Club) -> str:
        connection = connection_of(club.pk, clock.now())
        return f"{connection.host} ({connection.state})" if connection else "-"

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
