from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import viewer
from common import clock
from common.batches import batched
from fair_play.notices import in_dailies, notices_for
from fair_play.self_decisions import standing_decisions
from games import calendar
from games.models import Daily
from games.selectors import game_named
from leaderboards.inputs import LeaderboardQuery
from leaderboards.periods import Period, Span, parse_period, period_around
from leaderboards.replies import LeaderboardRowJson, row_json, rows_json
from leaderboards.selectors.ranks import Ranking, chosen_leaderboard
from pages.previews import words
from pages.views.base import page

_SPAN_LABELS = {Span.DAY: "Day", Span.WEEK: "Week", Span.MONTH: "Month", Span.ALL: "All time"}
# On a phone. A player whose row is further down has it pinned to the top.
_ROWS_IN_SIGHT = 4
_ROWS_ABOVE_MINE = 2
_ROWS_CACHED_TOGETHER = 5


@page
def leaderboard(request: HttpRequest, game: str) -> HttpResponse:
    period = parse_period(request.GET.get("period", "today"), calendar.today())
    query = LeaderboardQuery.read_url(request)
    context = ranking_context(request, chosen_leaderboard(game, period.name, query), period, query)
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
    """For pages/parts/ranking.html, with its tabs and its stepper."""
    today, player = calendar.today(), viewer(request)
    offset, limit, count = query["offset"], query["limit"], shown.count()
    rows = rows_json(shown, offset, limit)
    context: dict[str, Any] = {
        "game": game_named(shown.key.game),
        "period": period,
        "by": query["by"],
        "league": query["league"],
        "spans": [
            (label, period_around(min(period.last_day, today), span))
            for span, label in _SPAN_LABELS.items()
        ],
        "earlier": period.before(),
        "later": period.after(today),
        "count": count,
        "rows": rows,
        "row_groups": _in_groups(rows, player.id if player else None),
        "previous_offset": max(0, offset - limit) if offset else None,
        "next_offset": offset + limit if offset + limit < count else None,
    }
    listed = [row["player"]["id"] for row in rows]
    if player and player.id in listed:
        if (index := listed.index(player.id)) >= _ROWS_IN_SIGHT:
            context |= _pinned(rows[index], offset + index)
    elif own := player and shown.entry_of(player):
        context |= _pinned(row_json(shown, own), shown.offset_of(own))
    return context


def _in_groups(
    rows: list[LeaderboardRowJson], player_id: str | None
) -> list[tuple[list[LeaderboardRowJson], str | None]]:
    """With the reader's id if their row is in it. All readers share the other groups' HTML."""
    return [
        (group, player_id if any(row["player"]["id"] == player_id for row in group) else None)
        for group in batched(rows, _ROWS_CACHED_TOGETHER)
    ]


def _pinned(own_row: LeaderboardRowJson, its_offset: int) -> dict[str, Any]:
    return {"pinned": [own_row], "my_offset": max(0, its_offset - _ROWS_ABOVE_MINE)}
