from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from accounts.text import isolated
from common import clock
from fair_play.cases import cases_of
from fair_play.findings.finding import Name
from fair_play.queues import wins_in
from fair_play.wording import TITLES
from games.models import Attempt, Mode
from operations.admin.base import Moderated, Success, link_to_search
from operations.admin.lists import IndexedList
from pages.evidence import evidence_context
from pages.filters import spent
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
class ReportAdmin(IndexedList, Moderated):
    readonly_fields = fields = ("created_at", "about", "note", "reported_by", "outcome", "evidence")
    list_display = ("created_at", "about", "note", "reported_by", "found")
    list_filter = (StateFilter,)
    list_select_related = (
        *("reporter", "player", "club", "tournament", "race"),
        *("attempt__player", "attempt__deal", "attempt__examination"),
    )
    ordering = ("created_at",)
    actions = ("uphold", "dismiss")

    class Media:
        css = {"all": ["css/fair-play.css"]}

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == StateFilter.parameter_name

    def actions_for(self, request: HttpRequest, row: Report) -> list[str]:
        return [] if row.outcome else ["uphold", "dismiss"]

    @admin.display
    def about(self, report: Report) -> str:
        subject = report.subject
        if isinstance(subject, Race):
            return link_to_search("admin:races_race_changelist", subject.pk, "A race's result")
        if isinstance(subject, Attempt):
            return _link_to_result(subject)
        page = reverse(f"admin:{subject._meta.app_label}_{report.kind}_change", args=[subject.pk])
        name = format_html('<a href="{}"><bdi>{}</bdi></a>', page, report.name)
        if subject.name == report.name:
            return format_html("The {}'s name {}", report.kind, name)
        changed = "The {}'s name {}, which is now <bdi>{}</bdi>"
        return format_html(changed, report.kind, name, subject.name)

    @admin.display
    def reported_by(self, report: Report) -> str:
        reporter = report.reporter
        return link_to_search("admin:accounts_player_changelist", reporter.id, reporter.name)

    @admin.display(description="Evidence")
    def found(self, report: Report) -> str:
        if report.name:
            return "-"
        summary = "See"
        if examination := getattr(report.attempt, "examination", None):
            titles = [TITLES[Name(each["name"])] for each in examination.findings]
            summary = ", ".join(titles) or "Nothing was found"
        page = reverse("admin:reports_report_change", args=[report.pk])
        return format_html('<a href="{}">{}</a>', page, summary)

    @admin.display
    def evidence(self, report: Report) -> str:
        """Of the reported win, or of each win in the reported race."""
        games = [report.attempt_id] if report.attempt_id else []
        if report.race:
            games += report.race.seats.exclude(attempt=None).values_list("attempt", flat=True)
        wins = [
            *wins_in(None).filter(pk__in=games).order_by("ended_at").values_list("pk", flat=True)
        ]
        contexts = (evidence_context(case, clock.now()) for case in cases_of(wins))
        parts = ((render_to_string("admin/evidence.html", each),) for each in contexts)
        return format_html_join("", "{}", parts) or "-"

    @admin.action(description="Uphold: replace and lock the name, or void the result")
    def uphold(self, request: HttpRequest, rows: QuerySet[Report]) -> None:
        def uphold_one(report: Report) -> None:
            new_name = report.new_name
            services.close(report.pk, Outcome.UPHELD)
            if new_name:
                why = (
                    f"The name “{isolated(report.name)}” has been changed to "
                    f"“{isolated(new_name)}”, so it was not replaced or locked."
                )
                self.message_user(request, why, messages.WARNING)

        success = Success("The report was upheld.", "{count} reports were upheld.")
        self.apply_to_all(request, rows, uphold_one, success)

    @admin.action(description="Dismiss: change nothing")
    def dismiss(self, request: HttpRequest, rows: QuerySet[Report]) -> None:
        def dismiss_one(report: Report) -> None:
            services.close(report.pk, Outcome.DISMISSED)

        success = Success("The report was dismissed.", "{count} reports were dismissed.")
        self.apply_to_all(request, rows, dismiss_one, success)


def _link_to_result(attempt: Attempt) -> str:
    table = "tournaments_result" if attempt.mode == Mode.TOURNAMENT else "games_attempt"
    game = f"{attempt.deal.rules.name} {attempt.mode}"
    if attempt.date:
        game += f" of {attempt.date}, {'first' if attempt.first else 'later'} try"
    text = (
        f"{isolated(attempt.player.name)}: {game}, "
        f"{spent(attempt.elapsed_ms(clock.now()))}, {attempt.moves} moves"
    )
    page = reverse(f"admin:{table}_changelist", query={"q": attempt.pk})
    return format_html('<a href="{}">{}</a>', page, text)
