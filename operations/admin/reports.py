from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from common import clock
from games.models import Attempt, Mode
from operations.admin.base import Moderated, link_to_search
from pages.filters import duration
from races.models import Race
from reports import services
from reports.models import Outcome, Report


class StateFilter(admin.SimpleListFilter):
    """The queue is what opens, and closed reports must be asked for."""

    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(each, each.capitalize()) for each in Outcome]

    def choices(self, changelist: Any) -> Any:
        first, *others = super().choices(changelist)
        return [{**first, "display": "Waiting"}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(outcome=self.value() or "")


@admin.register(Report)
class ReportAdmin(Moderated):
    readonly_fields = fields = ("created_at", "about", "note", "reported_by", "outcome")
    list_display = ("created_at", "about", "note", "reported_by")
    list_filter = (StateFilter,)
    list_select_related = (
        *("reporter", "player", "club", "tournament", "race"),
        *("attempt__player", "attempt__deal"),
    )
    ordering = ("created_at",)
    actions = ("uphold", "dismiss")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == StateFilter.parameter_name

    def save_model(self, request: HttpRequest, obj: Report, form: object, change: bool) -> None:
        """The form has nothing to change, and its row may be stale."""

    def set_flag(self, row: Report, value: bool) -> None:
        services.close(row.pk, Outcome.UPHELD if value else Outcome.DISMISSED)

    @admin.display
    def about(self, report: Report) -> str:
        subject = report.subject
        if isinstance(subject, Race):
            return link_to_search("admin:races_race_changelist", subject.pk, "A race's result")
        if isinstance(subject, Attempt):
            return _link_to_result(subject)
        page = reverse(f"admin:{subject._meta.app_label}_{report.kind}_change", args=[subject.pk])
        return format_html(
            'The {}\'s name <a href="{}"><bdi>{}</bdi></a>{}',
            report.kind,
            page,
            report.name,
            "" if subject.name == report.name else ", which has been changed",
        )

    @admin.display
    def reported_by(self, report: Report) -> str:
        reporter = report.reporter
        return link_to_search("admin:accounts_player_changelist", reporter.id, reporter.name)

    @admin.action(description="Uphold: replace and lock the name, or void the result")
    def uphold(self, request: HttpRequest, rows: QuerySet[Report]) -> None:
        self.flag_all(request, rows, True, "Upheld")

    @admin.action(description="Dismiss: change nothing")
    def dismiss(self, request: HttpRequest, rows: QuerySet[Report]) -> None:
        self.flag_all(request, rows, False, "Dismissed")


def _link_to_result(attempt: Attempt) -> str:
    table = "tournaments_result" if attempt.mode == Mode.TOURNAMENT else "games_attempt"
    text = (
        f"{attempt.player.name}: {attempt.deal.rules.name} {attempt.mode}, "
        f"{duration(attempt.elapsed_ms(clock.now()))}, {attempt.moves} moves"
    )
    return link_to_search(f"admin:{table}_changelist", attempt.pk, text)
