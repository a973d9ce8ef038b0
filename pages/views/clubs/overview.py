"""A club's own page, and its calendar."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.authentication import viewer
from clubs import replies, selectors, standings
from clubs.leading import club_game
from clubs.models import Membership, Role
from clubs.today import DailyResult, day_in
from common import clock
from common.errors import Code, Refusal
from common.http.origins import site_of
from faceup_engine.game import Game
from fair_play import notices, queues
from fair_play.self_decisions import standing_decisions
from games.calendar import day_at, opens_at
from games.models import League
from games.offer import offered
from leaderboards.inputs import LeaderboardQuery
from leaderboards.periods import Period, Span, parse_period, period_around
from leaderboards.replies import rows_json
from leaderboards.scoring import Metric
from leaderboards.selectors.ranks import chosen_key
from leaderboards.standings import LeaderboardKey
from pages.qr import qr_code
from pages.views.base import page, private
from pages.views.clubs.base import own_membership
from pages.views.leaderboard import ranking_context
from pages.views.seasons.cards import club_seasons
from pages.views.tournament_cards import cards
from pages.views.who_played import with_times
from tournaments import calendar_feed
from tournaments.selectors import of_club, once_each, unfinished
from tournaments.services import schedule

_MOST_COMING, _MOST_PAST = 5, 3
_TOURNAMENTS_A_PAGE = 30
_MOST_RIVALS = 20
_MOST_ABSENT = 30
_MOST_LEADERS = 3
# The day's games share these rows, so that nine games take no more room than two.
_ROWS_TODAY, _FEWEST_ROWS_A_GAME = 24, 3
_ADMINS_REFRESH_S, _MEMBERS_REFRESH_S = 3, 15
_MEMBERS_PER_EXTRA_SECOND = 5


@private
@page
def club(request: HttpRequest, id: str) -> HttpResponse:
    player, now = viewer(request), clock.now()
    if player and player.memberships.filter(club=id, role=Role.PENDING).exists():
        return redirect("club-waiting", id=id)
    own = own_membership(request, id)
    shown, bots = replies.club_json(own, site_of(request)), selectors.bot_count(id)
    query = LeaderboardQuery.read_url(request)
    if "league" not in request.GET and 2 * bots > shown["size"]:
        query["league"] = League.BOTS
    this_week = period_around(day_at(now), Span.WEEK).name
    period = parse_period(request.GET.get("period", this_week), day_at(now))
    game = club_game(own.club, day_at(now))
    key = chosen_key(request.GET.get("game") or game.slug, period.name, query)
    context = {
        "own": own,
        "club": shown,
        "has_bots": bots > 0,
        "refresh_s": _refresh_s(own, shown["size"]),
        "records": _records(own, key),
        **ranking_context(request, standings.ranking_in(id, key), period, query),
        **_today(own, game, query["league"], now),
        **_leaders(id, LeaderboardKey(game.slug, this_week, Metric.TIME, query["league"])),
        **_tournaments(own, now),
        "seasons": club_seasons(own, now),
        **_fair_play(own, key.game, period, now),
    }
    if link := shown["invitation_url"]:
        requests = selectors.roster(id, [Role.PENDING])
        context |= {"qr_code": qr_code(link), "requests": [*map(replies.member_json, requests)]}
    return render(request, "pages/clubs/club.html", context)


@private
@page
def tournaments(request: HttpRequest, id: str) -> HttpResponse:
    own = own_membership(request, id)
    schedule.catch_up()
    now = clock.now()
    found = once_each(of_club(id, now), now)
    shown = Paginator(found, _TOURNAMENTS_A_PAGE).get_page(request.GET.get("page"))
    context = {"own": own, "page": shown, "tournaments": cards(shown, own.player, now)}
    return render(request, "pages/clubs/tournaments.html", context)


@private
@page
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    """Calendars send no cookie, so the key alone opens it."""
    subscribers = selectors.members().filter(player__is_active=True).select_related("club")
    own = subscribers.filter(calendar_key=key).first()
    if own is None:
        raise Refusal(Code.NOT_FOUND, "This calendar belongs to someone who has left the club.")
    schedule.catch_up()
    body = calendar_feed.feed(own.club, site_of(request), clock.now())
    return HttpResponse(body, content_type="text/calendar; charset=utf-8")


def _refresh_s(own: Membership, size: int) -> int:
    """Admins poll fast to see requests. Members poll slower in a big club, to cap the load."""
    if own.is_admin:
        return _ADMINS_REFRESH_S
    return _MEMBERS_REFRESH_S + size // _MEMBERS_PER_EXTRA_SECOND


class _GameToday(NamedTuple):
    game: Game
    rows: list[tuple[DailyResult, str | None]]  # each with its time, if it is ranked
    more: int
    own: DailyResult | None


def _today(own: Membership, first: Game, league: str, now: datetime) -> dict[str, Any]:
    """The club's game, played or not, and then the others that somebody has begun."""
    day, me = day_in(own.club_id, day_at(now), league), own.player_id
    games = {first: [], **day.played}
    most = max(_FEWEST_ROWS_A_GAME, _ROWS_TODAY // len(games))
    shown = []
    for game, results in games.items():
        timed = enumerate(with_times(results))
        rows = [(row, time) for place, (row, time) in timed if place < most or row.player_id == me]
        mine = next((row for row in results if row.player_id == me), None)
        shown.append(_GameToday(game, rows, len(results) - len(rows), mine))
    return {
        "first_game": shown[0],
        "other_games": shown[1:],
        "unplayed": [game for game in offered().values() if game not in games],
        "present": day.size - len(day.absent),
        "expected": day.size,
        "absent": day.absent[:_MOST_ABSENT],
        "more_absent": len(day.absent[_MOST_ABSENT:]),
    }


def _leaders(club_id: str, this_week: LeaderboardKey) -> dict[str, Any]:
    """Whoever has the most points this week, or of all time until the week has a win."""
    for key in (this_week, this_week._replace(period=Span.ALL)):
        if top := rows_json(standings.ranking_in(club_id, key), 0, _MOST_LEADERS):
            leaders = [row for row in top if row["rank"] == 1]
            return {"leaders": leaders, "leads_this_week": key == this_week}
    return {}


def _tournaments(own: Membership, now: datetime) -> dict[str, Any]:
    schedule.catch_up()
    found = of_club(own.club_id, now).filter(season=None)  # seasons have a panel of their own
    coming = list(found.filter(unfinished(now))[:_MOST_COMING])
    past = list(found.exclude(unfinished(now))[:_MOST_PAST])
    shown = cards([*coming, *past], own.player, now)
    return {
        "coming": shown[: len(coming)],
        "past": shown[len(coming) :],
        "has_more_tournaments": found.count() > len(shown),
    }


def _fair_play(own: Membership, game: str, period: Period, now: datetime) -> dict[str, Any]:
    """About the standings that are shown, and about the last week's dailies in any game."""
    week_ago = now - timedelta(days=7)
    on_show = notices.in_dailies(game, period)
    since = min(week_ago, opens_at(period.first_day))
    return {
        "notices": notices.notices_for(own.player, on_show | Q(date=day_at(now))),
        "appeals": queues.appeals_in_clubs([own.club_id] if own.is_admin else []),
        "self_decisions": standing_decisions(own.club, since, on_show | Q(ended_at__gte=week_ago)),
    }


def _records(own: Membership, key: LeaderboardKey) -> list[replies.HeadToHeadJson]:
    """Against those nearest to the viewer on the all-time board."""
    board = standings.ranking_in(own.club_id, key._replace(period=Span.ALL))
    mine = board.entry_of(own.player)
    if mine is None:
        return []
    near = board.page(max(0, mine.rank - 1 - _MOST_RIVALS // 2), _MOST_RIVALS + 1)
    rivals = [row.player for row in near if row.player != mine.player]
    records = standings.head_to_head(own, rivals, key)
    return replies.records_json(each for each in records if each.won or each.lost or each.tied)
