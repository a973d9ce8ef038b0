"""A tournament's podium, chart and grid of players by deals, for its templates."""

from itertools import accumulate
from typing import Any, NamedTuple

from django.http import HttpRequest
from rest_framework import serializers

from accounts.authentication import viewer
from accounts.models import Player
from accounts.text import isolated
from common.http.paging import PageQuery
from games.models import Attempt, Status
from leaderboards.scoring import Metric
from pages import charts
from pages.filters import ordinal
from pages.times import time_among
from tournaments.models import MAX_DEALS, Result, Tournament
from tournaments.season_table import places_in
from tournaments.selectors import Outcome, Standing, Standings, admitted

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_NAMES_PER_STEP = 3
_CHARTED = 5
_DEALS_PER_PAGE = 10
_LONGEST_SHARED_ROW = 10


class _GridQuery(PageQuery):
    deal = serializers.IntegerField(min_value=1, max_value=MAX_DEALS, default=1)


class Step(NamedTuple):
    """A step of the podium. Players who tie share one."""

    rank: int
    players: list[Player]
    unnamed: int
    score: str


class Row(NamedTuple):
    standing: Standing
    time: str
    points: int | None  # in its season, once a round has ended
    cells: list[Outcome | None]


def result_for(player: Player | None, attempt: Attempt) -> Result | None:
    """The attempt's place in a tournament, if it has one that the player may see."""
    found = Result.objects.filter(attempt=attempt).select_related("entrant__tournament").first()
    is_seen = found and (
        found.entrant.tournament.club_id is None
        or (player and admitted(found.entrant.tournament, [player.id]))
    )
    return found if is_seen else None


def summary(tournament: Tournament, player: Player | None) -> dict[str, Any]:
    """The podium and chart of a tournament that is over. A cancelled one has neither."""
    standings = Standings(tournament)
    if tournament.cancelled_at:
        return {}
    top, own = standings.page(0, _CHARTED), standings.of(player)
    own = own if own and own.rank and own.outcomes else None
    podium = _podium(tournament, top)
    charted = [row for row in top if row.entrant.wins]
    if own and own.entrant.wins and own.entrant not in (row.entrant for row in top):
        charted.append(own)
    own_score = score_text(tournament, own, top) if own else ""
    return {
        "podium": podium,
        "own": own,
        "own_score": own_score,
        "charted": charted,
        "chart": charts.win_chart([_spent_by_each_win(tournament, row) for row in charted]),
        "share_text": _share_text(tournament, podium, own, own_score, standings.count()),
    }


def grid(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """One page of players, by one page of deals."""
    query, standings = _GridQuery.read_url(request), Standings(tournament)
    offset, limit, count = query["offset"], query["limit"], standings.count()
    first = min(query["deal"], tournament.deal_count)
    numbers = range(first, min(first + _DEALS_PER_PAGE, tournament.deal_count + 1))
    points = _points(tournament)

    def row(standing: Standing) -> Row:
        by_number = {outcome.number: outcome for outcome in standing.outcomes}
        cells = [by_number.get(number) for number in numbers]
        return Row(standing, _time(standing, rivals), points.get(standing.entrant.player_id), cells)

    # With the row on either side of the page, since a near tie may lie across its edge.
    above = min(offset, 1)
    around, own = standings.page(offset - above, above + limit + 1), standings.of(viewer(request))
    listed, rivals = around[above : above + limit], [*around, own] if own else around
    # The viewer's own row has their held wins too.
    listed = [own if own and each.entrant == own.entrant else each for each in listed]
    is_off_page = own and own.rank and own.entrant not in (each.entrant for each in listed)
    return {
        "points": points,
        "own_points": points.get(own.entrant.player_id) if own else None,
        "numbers": numbers,
        "rows": [row(each) for each in listed],
        "own_row": row(own) if own and is_off_page else None,
        "previous_offset": max(0, offset - limit) if offset else None,
        "next_offset": offset + limit if offset + limit < count else None,
        "earlier_deal": max(1, first - _DEALS_PER_PAGE) if first > 1 else None,
        "later_deal": numbers.stop if numbers.stop <= tournament.deal_count else None,
    }


def _points(tournament: Tournament) -> dict[str, int]:
    if not (tournament.is_round and tournament.is_closed) or tournament.cancelled_at:
        return {}
    return {player: points for player, (_, points) in places_in(tournament.pk).items()}


def _podium(tournament: Tournament, top: list[Standing]) -> list[Step]:
    if not (top and top[0].entrant.wins):
        return []
    ranked = tournament.entrants.filter(is_ranked=True).select_related("player").order_by("pk")
    steps = []
    for rank, row in {row.rank: row for row in top[: len(_MEDALS)]}.items():
        if rank and (row.entrant.wins or row.entrant.home):
            tied = ranked.filter(score=row.entrant.score)
            named = [entrant.player for entrant in tied[:_NAMES_PER_STEP]]
            score = score_text(tournament, row, top)
            steps.append(Step(rank, named, tied.count() - len(named), score))
    return steps


def _time(standing: Standing, rivals: list[Standing]) -> str:
    """Time ranks only those with as many wins."""
    level = (each.entrant for each in rivals if each.entrant.wins == standing.entrant.wins)
    return time_among(standing.entrant.elapsed_ms, (each.elapsed_ms for each in level))


def score_text(tournament: Tournament, standing: Standing, rivals: list[Standing]) -> str:
    entrant = standing.entrant
    if not entrant.wins:
        return f"{entrant.home} card{'s' * (entrant.home != 1)} home"
    is_timed = tournament.metric == Metric.TIME
    total = _time(standing, rivals) if is_timed else f"{entrant.moves} moves"
    return f"{entrant.wins} win{'s' * (entrant.wins != 1)} in {total}"


def _is_win(outcome: Outcome) -> bool:
    return outcome.status == Status.WON and outcome.counts


def _spent_by_each_win(tournament: Tournament, standing: Standing) -> list[int]:
    is_timed = tournament.metric == Metric.TIME
    wins = filter(_is_win, standing.outcomes)
    return list(accumulate((win.elapsed_ms if is_timed else win.moves) or 0 for win in wins))


def _share_text(
    tournament: Tournament, podium: list[Step], own: Standing | None, own_score: str, count: int
) -> str:
    """The text to share, without its link."""
    lines = [f"FaceUp: {isolated(tournament.name)}"]
    for step in podium:
        names = ", ".join(isolated(player.name) for player in step.players)
        more = f" and {step.unnamed} more" if step.unnamed else ""
        lines.append(f"{_MEDALS[step.rank]} {names}{more} · {step.score}")
    if own and own.rank:
        marks = "".join("🟩" if _is_win(outcome) else "🟥" for outcome in own.outcomes)
        is_short = tournament.deal_count <= _LONGEST_SHARED_ROW
        played = marks.ljust(tournament.deal_count, "⬜") if is_short else own_score
        lines.append(f"I came {ordinal(own.rank)} of {count}: {played}")
    return "\n".join(lines)
