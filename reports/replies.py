"""A player's own reports. Whoever is reported is never shown one."""

from datetime import datetime
from typing import Literal, TypedDict

from accounts.models import Player
from accounts.profile import in_export
from common import clock
from reports.models import Outcome, Report


class ReportJson(TypedDict):
    id: str
    about: Literal["name", "result"]
    name: str | None
    """The name, as it was then."""
    note: str
    created_at: clock.IsoTime
    outcome: Outcome | None
    """Null until the host has looked."""


def report_json(report: Report) -> ReportJson:
    return {
        "id": report.id,
        "about": "name" if report.name else "result",
        "name": report.name or None,
        "note": report.note,
        "created_at": clock.iso(report.created_at),
        "outcome": Outcome(report.outcome) if report.outcome else None,
    }


class _Reports(TypedDict):
    reports: list[ReportJson]
    """Those that you made."""


@in_export
def _reports_json(player: Player, now: datetime) -> _Reports:
    return {"reports": [report_json(each) for each in player.reports.order_by("created_at")]}
