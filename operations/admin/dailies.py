from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.names import name_key
from common import clock
from games.models import Attempt, Status
from leaderboards.services import moderation
from operations.admin.base import Voidable, link_to_replay
from pages.filters import duration


@admin.register(Attempt)
class DailyWinAdmin(Voidable):
    """Ranked wins. Cards, seeds and moves are not shown: staff may be playing the same daily."""

    readonly_fields = ("player", "game", "date", "time", "moves", "undos", "first", "replay")
    fields = ("voided", *readonly_fields)
    list_display = ("date", "player", "game", "time", "moves", "first", "counts", "replay")
    list_filter = ("voided", "deal__game", "date")
    ordering = ("-ended_at",)
    search_fields = ("player__name",)
    search_help_text = "Part of a player's name, or a player's, attempt's or replay's whole id."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        wins = Attempt.objects.filter(status=Status.WON, ranked=True)
        return wins.select_related("player", "deal")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Attempt], search_term: str
    ) -> tuple[QuerySet[Attempt], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        by_id = Q(pk=term) | Q(replay_id=term) | Q(player=term)
        return queryset.filter(by_id | Q(player__name_key__contains=name_key(term))), False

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
        return duration(attempt.elapsed_ms(clock.now()))

    @admin.display(boolean=True)
    def counts(self, attempt: Attempt) -> bool:
        return not attempt.voided

    @admin.display
    def replay(self, attempt: Attempt) -> str:
        return link_to_replay(attempt, "Once the day is final")
