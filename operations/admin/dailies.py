from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Player
from common import clock
from faceup_engine.variants import GAMES
from games import calendar
from games.models import Attempt, Deal, Status
from leaderboards.services import moderation
from operations.admin.base import Voidable, link_to_evidence, link_to_replay
from operations.admin.lists import PLAYER_HELP, IndexedList, KnownValuesFilter, players_matching
from pages.filters import spent


class _VoidedFilter(admin.BooleanFieldListFilter):
    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any] | None:
        """The few that are voided are found by their own index, and not by reading the list's."""
        if request.GET.get(self.lookup_kwarg) == "1":
            return queryset.filter(pk__in=Attempt.objects.filter(voided=True).values("pk"))
        return super().queryset(request, queryset)


class _GameFilter(KnownValuesFilter):
    values = tuple(GAMES)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not (game := request.GET.get("deal__game")):
            return queryset
        its_game = Deal.objects.filter(pk=OuterRef("deal")).values("game")
        named: QuerySet[Any] = queryset.alias(its_game=Subquery(its_game))
        return named.filter(its_game=game)


class _DayFilter(admin.DateFieldListFilter):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        with timezone.override(settings.DAY_ZONE):  # which decides what its "Today" means
            super().__init__(*arguments, **options)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any] | None:
        """No daily is won before its day, and saying so lets the list's index stop there."""
        since = calendar.parse_day(request.GET.get("date__gte", ""), calendar.today())
        recent = queryset.filter(ended_at__gte=calendar.opens_at(since)) if since else queryset
        return super().queryset(request, recent)


@admin.register(Attempt)
class DailyWinAdmin(IndexedList, Voidable):
    """Ranked wins. Cards, seeds and moves are not shown: staff may be playing the same daily."""

    readonly_fields = (
        *("player", "game", "date", "time", "moves", "undos", "first"),
        *("replay", "evidence"),
    )
    fields = ("voided", *readonly_fields)
    list_display = (
        *("date", "player", "game", "time", "moves", "first", "counts"),
        *("replay", "evidence"),
    )
    list_filter = (("voided", _VoidedFilter), ("deal__game", _GameFilter), ("date", _DayFilter))
    list_select_related = ()
    ordering = ("-ended_at",)
    search_fields = ("player__name",)
    search_help_text = f"A name, or a player's, attempt's or replay's whole id. {PLAYER_HELP}"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        """With no join, or the database may start from the other table, and sort every win."""
        deleted = Player.objects.filter(deleted_at__isnull=False)
        wins = Attempt.objects.filter(status=Status.WON, ranked=True).exclude(player__in=deleted)
        return wins.prefetch_related("player", "deal")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Attempt], search_term: str
    ) -> tuple[QuerySet[Attempt], bool]:
        """In the order of the index of a player's games, so only a page of a veteran's is read."""
        if not (term := search_term.strip()):
            return queryset, False
        by_id = Attempt.objects.filter(Q(pk=term) | Q(replay_id=term)).values_list("pk", flat=True)
        match = Q(pk__in=list(by_id)) | Q(player__in=players_matching(request, term))
        return queryset.filter(match).order_by("-started_at", "-pk"), False

    def save_model(self, request: HttpRequest, obj: Attempt, form: Any, change: bool) -> None:
        if "voided" in form.changed_data:
            self.set_flag(obj, obj.voided)

    def set_flag(self, row: Attempt, value: bool) -> None:
        moderation.set_voided(row, value)

    @admin.display
    def game(self, attempt: Attempt) -> str:
        return attempt.deal.rules.name

    @admin.display
    def time(self, attempt: Attempt) -> str:
        return spent(attempt.elapsed_ms(clock.now()))

    @admin.display(boolean=True)
    def counts(self, attempt: Attempt) -> bool:
        return not (attempt.voided or attempt.hold)

    @admin.display
    def replay(self, attempt: Attempt) -> str:
        return link_to_replay(attempt, "Available when the day is over")

    @admin.display
    def evidence(self, attempt: Attempt) -> str:
        return link_to_evidence(attempt)
