from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.models import Player
from accounts.services import players
from games.models import League
from leaderboards.services import moderation
from operations.admin.base import Moderated, Success, link_to_search
from operations.admin.lists import PLAYER_HELP, IndexedList, players_matching


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_name(self) -> str:
        typed: str = self.cleaned_data["name"]
        if typed == self.instance.name:
            return typed
        return Player.objects.granted_name(typed, to=self.instance.pk)


@admin.register(Player)
class PlayerAdmin(IndexedList, Moderated):
    form = PlayerForm
    readonly_fields = ("id", "bot", "owner", "is_staff", "is_active", "created_at", "results")
    fields = ("name", "name_locked", "hidden", *readonly_fields)
    list_display = ("name", "league", "shown", "is_active", "created_at", "results")
    list_filter = ("hidden", "name_locked", "is_active", "bot", "is_staff")
    ordering = ("-created_at",)
    search_fields = ("name",)
    search_help_text = f"A name, or a whole id. {PLAYER_HELP}"
    actions = ("replace_name", "hide", "show", "shut_out", "let_in")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.filter(deleted_at=None)

    def matches(self, request: HttpRequest, term: str) -> list[Q]:
        return [Q(pk__in=players_matching(request, term))]

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            players.rename(obj, obj.name, by_host=True)
        if "name_locked" in form.changed_data:
            obj.save(update_fields=["name_locked"])
        if "hidden" in form.changed_data:
            # The form is saved in one transaction, and a long history takes many.
            transaction.on_commit(partial(self.set_flag, obj, obj.hidden))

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
        return format_html(
            "{}, {}, {}",
            link_to_search("admin:games_attempt_changelist", player.id, "Daily wins"),
            link_to_search("admin:races_race_changelist", player.id, "races"),
            link_to_search("admin:tournaments_result_changelist", player.id, "tournament games"),
        )

    @admin.action(description="Give the selected players made-up names, and lock them")
    def replace_name(self, request: HttpRequest, rows: QuerySet[Player]) -> None:
        success = Success(
            "The player's name was replaced and locked.",
            "{count} players' names were replaced and locked.",
        )
        self.apply_to_all(request, rows, players.replace_and_lock_name, success)

    @admin.action(description="Shut the selected players out, with their bots")
    def shut_out(self, request: HttpRequest, rows: QuerySet[Player]) -> None:
        success = Success("The player was shut out.", "{count} players were shut out.")
        self.apply_to_all(request, rows, lambda row: players.set_let_in(row, False), success)

    @admin.action(description="Let the selected players in again")
    def let_in(self, request: HttpRequest, rows: QuerySet[Player]) -> None:
        success = Success("The player was let in again.", "{count} players were let in again.")
        self.apply_to_all(request, rows, lambda row: players.set_let_in(row, True), success)

    @admin.action(description="Hide the selected players")
    def hide(self, request: HttpRequest, rows: QuerySet[Player]) -> None:
        success = Success("The player was hidden.", "{count} players were hidden.")
        self.flag_all(request, rows, True, success)

    @admin.action(description="Show the selected players again")
    def show(self, request: HttpRequest, rows: QuerySet[Player]) -> None:
        success = Success("The player is shown again.", "{count} players are shown again.")
        self.flag_all(request, rows, False, success)
