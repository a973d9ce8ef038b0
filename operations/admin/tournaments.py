from typing import Any

from django.contrib import admin
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest

from common import clock
from faceup_engine.variants import GAMES
from games.models import League, Status
from operations.admin.base import (
    Renamable,
    Success,
    Voidable,
    link_to_evidence,
    link_to_replay,
    link_to_search,
)
from operations.admin.lists import (
    NAME_HELP,
    PLAYER_HELP,
    IndexedList,
    name_matches,
    players_matching,
    values_filter,
)
from pages.filters import spent
from tournaments.models import Result, Season, Tournament
from tournaments.services import cancelling, results, seasons


@admin.register(Tournament)
class TournamentAdmin(IndexedList, Renamable):
    readonly_fields = (
        *("id", "status", "club", "creator", "game", "deal_count", "league"),
        *("starts_at", "ends_at", "round_of", "games"),
    )
    fields = ("name", "name_locked", *readonly_fields)
    list_display = ("name", "status", "starts_at", "game", "league", "club", "creator", "games")
    list_filter = ("is_listed", values_filter("league", League), values_filter("game", GAMES))
    list_select_related = ("club", "creator")
    ordering = ("-starts_at",)
    search_fields = ("name",)
    search_help_text = (
        f"A name, or a tournament's, season's, club's or creator's whole id. {NAME_HELP}"
    )
    actions = ("cancel",)

    def matches(self, request: HttpRequest, term: str) -> list[Q]:
        by_name = name_matches(Tournament.objects.all(), term, "starts_at")
        return [Q(pk=term), Q(season=term), Q(club=term), Q(creator=term), by_name]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if obj.season:
            seasons.rename_as_staff(obj.season, obj.name, obj.name_locked, obj.number)
            return
        super().save_model(request, obj, form, change)
        # Or a subscribed calendar might keep the old name.
        Tournament.objects.filter(pk=obj.pk).update(revision=F("revision") + 1)

    def set_flag(self, row: Tournament, value: bool) -> None:
        cancelling.cancel_as_staff(row.id)

    @admin.display
    def status(self, tournament: Tournament) -> str:
        return tournament.phase(clock.now()).capitalize()

    @admin.display
    def round_of(self, tournament: Tournament) -> str:
        if not (tournament.is_round and tournament.season):
            return "-"
        season = tournament.season
        return link_to_search("admin:tournaments_season_changelist", season.id, season.name)

    @admin.display
    def games(self, tournament: Tournament) -> str:
        return link_to_search("admin:tournaments_result_changelist", tournament.id, "Games")

    @admin.action(description="Cancel the selected tournaments")
    def cancel(self, request: HttpRequest, rows: QuerySet[Tournament]) -> None:
        success = Success("The tournament was cancelled.", "{count} tournaments were cancelled.")
        self.flag_all(request, rows, True, success)


@admin.register(Season)
class SeasonAdmin(IndexedList, Renamable):
    """Clubs' seasons. The site's own are managed by their rounds."""

    readonly_fields = (
        *("id", "status", "club", "creator", "games", "every", "round_count", "counted"),
        *("deal_count", "league", "time_zone", "starts_at", "ends_at", "its_rounds"),
    )
    fields = ("name", "name_locked", *readonly_fields)
    list_display = ("name", "status", "starts_at", "every", "club", "creator", "its_rounds")
    list_select_related = ("club", "creator")
    ordering = ("-starts_at",)
    search_fields = ("name",)
    search_help_text = f"A name, or a season's, club's or creator's whole id. {NAME_HELP}"
    actions = ("cancel",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Season]:
        return Season.objects.exclude(club=None).order_by(*self.ordering)

    def matches(self, request: HttpRequest, term: str) -> list[Q]:
        by_name = name_matches(Season.objects.all(), term, "starts_at")
        return [Q(pk=term), Q(club=term), Q(creator=term), by_name]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        seasons.rename_as_staff(obj, obj.name, obj.name_locked)

    def set_flag(self, row: Season, value: bool) -> None:
        seasons.cancel_as_staff(row)

    @admin.display
    def status(self, season: Season) -> str:
        return season.phase(clock.now()).capitalize()

    @admin.display(description="Rounds")
    def its_rounds(self, season: Season) -> str:
        return link_to_search("admin:tournaments_tournament_changelist", season.id, "Rounds")

    @admin.action(description="Cancel the selected seasons")
    def cancel(self, request: HttpRequest, rows: QuerySet[Season]) -> None:
        success = Success("The season was cancelled.", "{count} seasons were cancelled.")
        self.flag_all(request, rows, True, success)


@admin.register(Result)
class TournamentGameAdmin(IndexedList, Voidable):
    """Cards and moves are not shown before the end: staff may have entered too."""

    readonly_fields = fields = list_display = (
        *("tournament", "number", "player", "status", "time", "moves", "counts"),
        *("replay", "evidence"),
    )
    list_filter = (values_filter("status", Status), "counts")
    ordering = ("-entrant_id", "-number")
    search_fields = ("entrant__player__name",)
    search_help_text = (
        "A player's name, or a tournament's, player's, attempt's or replay's whole id. "
        f"{PLAYER_HELP}"
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        related = ("entrant__tournament", "entrant__player", "attempt__deal", "attempt__player")
        return Result.objects.prefetch_related(*related)

    def matches(self, request: HttpRequest, term: str) -> list[Q]:
        by_game = [Q(pk=term), Q(attempt__replay_id=term), Q(entrant__tournament=term)]
        return [*by_game, Q(entrant__player__in=players_matching(request, term))]

    def actions_for(self, request: HttpRequest, row: Result) -> list[str]:
        return ["reinstate" if row.attempt.voided else "void"]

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
        return spent(result.attempt.elapsed_ms(clock.now()))

    @admin.display
    def replay(self, result: Result) -> str:
        return link_to_replay(result.attempt, "Available when the tournament is over")

    @admin.display
    def evidence(self, result: Result) -> str:
        return link_to_evidence(result.attempt)
