from collections.abc import Mapping
from datetime import date
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format

from accounts.authentication import viewer
from accounts.models import Player
from common import clock
from common.batches import batched
from fair_play.notices import in_dailies, notices_for
from fair_play.self_decisions import standing_decisions
from games import calendar
from games.models import Daily, League
from games.selectors import game_named
from leaderboards.inputs import LeaderboardQuery
from leaderboards.periods import Period, Span, parse_period, period_around
from leaderboards.replies import row_json
from leaderboards.scoring import Metric
from leaderboards.selectors.ranks import RankedEntry, Ranking, chosen_leaderboard
from pages.filters import day_name, spent
from pages.previews import words
from pages.times import time_labels
from pages.views.base import page

_SPAN_LABELS = {Span.DAY: "Day", Span.WEEK: "Week", Span.MONTH: "Month", Span.ALL: "All time"}
# On a phone. A player whose row is further down has it pinned to the top.
_ROWS_IN_SIGHT = 6
_ROWS_ABOVE_MINE = 2
_ROWS_CACHED_TOGETHER = 5


@page
def leaderboard(request: HttpRequest, game: str) -> HttpResponse:
    period = parse_period(request.GET.get("period", "today"), calendar.today())
    query = LeaderboardQuery.read_url(request)
    shown = chosen_leaderboard(game, period.name, query)
    context = ranking_context(request, shown, period, query)
    context["has_bots"] = League.BOTS in shown.leagues
    on_show = in_dailies(game, period)
    context["notices"] = notices_for(viewer(request), on_show)
    context["self_decisions"] = standing_decisions(
        None, calendar.opens_at(period.first_day), on_show
    )
    about = "The fastest and the shortest wins of the daily deal."
    context["preview"] = words.of_section("Leaderboard", about, context["game"])
    if period.span is Span.DAY and period.first_day < calendar.today():
        final = {"game": game, "date": period.first_day, "deal__live_until__lte": clock.now()}
        context["final"] = Daily.objects.filter(**final).select_related("deal").first()
    return render(request, "pages/leaderboard.html", context)


def ranking_context(
    request: HttpRequest, shown: Ranking, period: Period, query: Mapping[str, Any]
) -> dict[str, Any]:
    """For pages/parts/ranking.html and ranking_choice.html."""
    today = calendar.today()
    kept = {name: value for name, value in request.GET.items() if name not in ("period", "offset")}
    return {
        "game": game_named(shown.key.game),
        "period": period,
        "period_name": _name_of(period, today),
        "by": query["by"],
        "league": query["league"],
        "to_period": "?" + urlencode({**kept, "period": ""}),
        "spans": [
            (label, period_around(min(period.last_day, today), span))
            for span, label in _SPAN_LABELS.items()
        ],
        "earlier": period.before(),
        "later": period.after(today),
        **_page_of(shown, viewer(request), query["offset"], query["limit"]),
    }


def _name_of(period: Period, today: date) -> str:
    first, last = period.first_day, period.last_day
    match period.span:
        case Span.DAY:
            return {0: "Today", 1: "Yesterday"}.get((today - first).days) or day_name(first)
        case Span.WEEK:
            return "This week" if last >= today else f"{first.day} {first:%b} to {day_name(last)}"
        case Span.MONTH:
            return date_format(first, "F Y")
        case Span.ALL:
            return "All time"


def _page_of(shown: Ranking, player: Player | None, offset: int, limit: int) -> dict[str, Any]:
    # With the row on either side of the page, since a near tie may lie across its edge.
    above = min(offset, 1)
    around = shown.page(offset - above, above + limit + 1)
    listed, has_next = around[above : above + limit], len(around) > above + limit
    is_whole = not (offset or has_next)

    ids = [entry.player.id for entry in listed]
    own_id, pinned, own_offset = player.id if player else None, None, 0
    if own_id in ids:
        if (index := ids.index(own_id)) >= _ROWS_IN_SIGHT:
            pinned, own_offset = listed[index], offset + index
    elif player and not is_whole and (pinned := shown.entry_of(player)):
        own_offset = shown.offset_of(pinned)

    times = _times(shown, [*around, pinned] if pinned else around)

    def row(entry: RankedEntry) -> dict[str, Any]:
        return {**row_json(shown, entry), "time": entry.win and times[entry.win.elapsed_ms]}

    rows = [row(entry) for entry in listed]
    return {
        "count": len(rows) if is_whole else shown.count(),
        "rows": rows,
        "row_groups": _in_groups(rows, own_id),
        "pinned": pinned and [row(pinned)],
        "my_offset": max(0, own_offset - _ROWS_ABOVE_MINE),
        "previous_offset": max(0, offset - limit) if offset else None,
        "next_offset": offset + limit if has_next else None,
    }


def _times(shown: Ranking, entries: list[RankedEntry]) -> dict[int, str]:
    times = [entry.win.elapsed_ms for entry in entries if entry.win]
    if shown.key.metric == Metric.TIME:
        return time_labels(times)
    return {ms: spent(ms) for ms in times}


def _in_groups(
    rows: list[dict[str, Any]], player_id: str | None
) -> list[tuple[list[dict[str, Any]], str | None]]:
    """With the reader's id if their row is in it. All readers share the other groups' HTML."""
    return [
        (group, player_id if any(row["player"]["id"] == player_id for row in group) else None)
        for group in batched(rows, _ROWS_CACHED_TOGETHER)
    ]
