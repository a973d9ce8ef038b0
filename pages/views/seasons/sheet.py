"""A season's table, podium and chart, for its templates."""

from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.utils.translation import ngettext

from pages import charts
from pages.views.tournament_results import Step
from tournaments.models import Tournament
from tournaments.season_table import Place, Row, Table

_STEPS, _NAMES_PER_STEP = 3, 3
_CHARTED = 4


class Line(NamedTuple):
    """A row of the table, as it is shown."""

    row: Row
    cells: list[Place | None]

    @property
    def rise(self) -> int:
        """In places, since the round before the last."""
        return max(0, (self.row.previous_rank or self.row.rank) - self.row.rank)

    @property
    def fall(self) -> int:
        return max(0, self.row.rank - (self.row.previous_rank or self.row.rank))


def line_of(row: Row, rounds: list[Tournament]) -> Line:
    by_number = {place.number: place for place in row.places}
    return Line(row, [by_number.get(each.number) for each in rounds])


def podium(table: Table) -> list[Step]:
    """Players who tie share a step."""
    steps = []
    for rank, tied in groupby(table.page(0, table.count()), attrgetter("rank")):
        if rank > _STEPS:
            break
        rows = list(tied)
        points = rows[0].points
        score = ngettext("%(points)s point", "%(points)s points", points) % {"points": points}
        named = [row.player for row in rows[:_NAMES_PER_STEP]]
        steps.append(Step(rank, named, len(rows) - len(named), score))
    return steps


def race_for_first(table: Table, own: Row | None) -> dict[str, Any] | None:
    """The leaders and the viewer. One round, or one player, makes no race."""
    rows = table.page(0, _CHARTED)
    if len(table.rounds) < 2 or len(rows) < 2:
        return None
    if own and own.player not in (row.player for row in rows):
        rows.append(own)
    totals = [table.running_totals(row) for row in rows]
    return {
        "rows": rows,
        "chart": charts.gap_chart(totals),
        "first": table.rounds[0],
        "last": table.rounds[-1],
        "figures": [*zip(table.rounds, zip(*totals, strict=True), strict=True)][::-1],
    }
