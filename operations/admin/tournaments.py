from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.names import name_key
from common import clock
from operations.admin.base import Titled, Voidable, link_to_replay, link_to_search
from pages.filters import duration
from tournaments.models import Result, Tournament
from tournaments.services import organising, results


@admin.register(Tournament)
class TournamentAdmin(Titled):
    readonly_fields = (
        *("id", "status", "club", "creator", "game", "deal_count", "league"),
        *("starts_at", "ends_at", "repeat", "games"),
    )
    fields = ("name", "name_locked", *readonly_fields)
    list_display = ("name", "status", "starts_at", "game", "league", "club", "creator", "games")
    list_filter = ("is_listed", "league", "game")
    list_select_related = ("club", "creator")
    ordering = ("-starts_at",)
    search_fields = ("name", "id__exact", "club__id__exact", "creator__id__exact")
    search_help_text = "Part of a name, or a tournament's, club's or creator's whole id."
    actions = ("cancel",)

    def set_flag(self, row: Tournament, value: bool) -> None:
        organising.cancel_as_staff(row.id)

    @admin.display
    def status(self, tournament: Tournament) -> str:
        return tournament.phase(clock.now()).capitalize()

    @admin.display
    def games(self, tournament: Tournament) -> str:
        return link_to_search("admin:tournaments_result_changelist", tournament.id, "Games")

    @admin.action(description="Cancel the selected tournaments")
    def cancel(self, request: HttpRequest, rows: QuerySet[Tournament]) -> None:
        self.flag_all(request, rows, True, "Cancelled")


@admin.register(Result)
class TournamentGameAdmin(Voidable):
    """Cards and moves are not shown before the end: staff may have entered too."""

    readonly_fields = fields = list_display = (
        *("tournament", "number", "player", "status", "time", "moves", "counts", "replay"),
    )
    list_filter = ("status", "counts")
    list_select_related = ("entrant__tournament", "entrant__player", "attempt__deal")
    ordering = ("-attempt__started_at",)
    search_fields = ("entrant__player__name",)
    search_help_text = (
        "Part of a player's name, or a tournament's, player's, attempt's or replay's whole id."
    )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Result], search_term: str
    ) -> tuple[QuerySet[Result], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        by_game = Q(pk=term) | Q(attempt__replay_id=term) | Q(entrant__tournament=term)
        by_player = Q(entrant__player=term) | Q(entrant__player__name_key__contains=name_key(term))
        return queryset.filter(by_game | by_player), False

    def save_model(self, request: HttpRequest, obj: Result, form: object, change: bool) -> None:
        """The form has nothing to change, and its row may be stale."""

    def set_flag(self, row: Result, value: bool) -> None:
        results.set_voided(row.attempt, value)

    @admin.display
    def tournament(self, result: Result) -> str:
        return str(result.entrant.tournament)

    @admin.display
    def player(self, result: Result) -> str:
        return result.entrant.player.name

    @admin.display
    def time(self, result: Result) -> str:
        return duration(result.attempt.elapsed_ms(clock.now()))

    @admin.display
    def replay(self, result: Result) -> str:
        return link_to_replay(result.attempt, "Once it is over")
