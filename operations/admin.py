"""Moderation only. Every change goes through a service, and nothing can be added or deleted."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import Player
from accounts.names import clean_name, name_key, name_taken
from accounts.services import players
from common import clock
from common.errors import Refusal
from games.models import Attempt, League, Status
from leaderboards.services import moderation
from pages.filters import duration

admin.site.unregister(Group)


class _Moderated(admin.ModelAdmin):  # type: ignore[type-arg]
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, and so give away a password's hash or a board."""
        return any(f"{lookup}__".startswith(f"{column}__") for column in self.list_filter)

    def set_flag(self, row: Any, value: bool) -> None:
        raise NotImplementedError

    def flag_all(self, request: HttpRequest, rows: QuerySet[Any], value: bool, verb: str) -> None:
        done = 0
        for row in rows:
            try:
                self.set_flag(row, value)
            except Refusal as refusal:
                self.message_user(request, f"{row.pk}: {refusal.message}", messages.ERROR)
            else:
                self.log_change(request, row, f"{verb}.")
                done += 1
        self.message_user(request, f"{verb}: {done}.")


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_name(self) -> str:
        typed: str = self.cleaned_data["name"]
        if typed == self.instance.name:
            return typed
        try:
            name = clean_name(typed)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        if Player.objects.filter(name_key=name_key(name)).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(name_taken(name).message)
        return name


@admin.register(Player)
class PlayerAdmin(_Moderated):
    form = PlayerForm
    fields = ("name", "hidden", "id", "bot", "owner", "is_staff", "created_at", "results")
    readonly_fields = ("id", "bot", "owner", "is_staff", "created_at", "results")
    list_display = ("name", "league", "shown", "created_at", "results")
    list_filter = ("hidden", "bot", "is_staff")
    ordering = ("-created_at",)
    search_fields = ("name",)
    search_help_text = "Part of a name, or a whole id."
    actions = ("hide", "show")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        found = Q(name_key__contains=name_key(search_term)) | Q(pk=search_term.strip())
        return queryset.filter(found), False

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            players.rename(obj, obj.name, by_host=True)
        if "hidden" in form.changed_data:
            self.set_flag(obj, obj.hidden)

    def set_flag(self, row: Player, value: bool) -> None:
        moderation.set_hidden(row, value)

    @admin.display
    def league(self, player: Player) -> str:
        return League.of_player(player).capitalize()

    @admin.display(boolean=True)
    def shown(self, player: Player) -> bool:
        return not player.hidden

    @admin.display
    def results(self, player: Player) -> str:
        wins = reverse("admin:games_attempt_changelist")
        return format_html('<a href="{}?q={}">Daily wins</a>', wins, player.id)

    @admin.action(description="Hide the selected players")
    def hide(self, request: HttpRequest, rows: QuerySet[Player]) -> None:
        self.flag_all(request, rows, True, "Hidden")

    @admin.action(description="Show the selected players again")
    def show(self, request: HttpRequest, rows: QuerySet[Player]) -> None:
        self.flag_all(request, rows, False, "Shown again")


@admin.register(Attempt)
class ResultAdmin(_Moderated):
    """Ranked wins. Cards, seeds and moves are not shown: staff may be playing the same daily."""

    readonly_fields = ("player", "game", "date", "time", "moves", "undos", "first", "replay")
    fields = ("voided", *readonly_fields)
    list_display = ("date", "player", "game", "time", "moves", "first", "counts", "replay")
    list_filter = ("voided", "deal__game", "date")
    ordering = ("-ended_at",)
    search_fields = ("player__name",)
    search_help_text = "Part of a player's name, or a player's, attempt's or replay's whole id."
    actions = ("void", "reinstate")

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
        replay_id = attempt.public_replay_id(clock.now())
        if replay_id is None:
            return "Once the day is final"
        return format_html('<a href="{}">Watch</a>', reverse("replay", args=[replay_id]))

    @admin.action(description="Void the selected results")
    def void(self, request: HttpRequest, rows: QuerySet[Attempt]) -> None:
        self.flag_all(request, rows, True, "Voided")

    @admin.action(description="Reinstate the selected results")
    def reinstate(self, request: HttpRequest, rows: QuerySet[Attempt]) -> None:
        self.flag_all(request, rows, False, "Reinstated")
