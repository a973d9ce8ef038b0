"""A season's pages, which only read."""

from datetime import datetime, timedelta
from itertools import islice
from operator import itemgetter
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header

from accounts.authentication import viewer
from accounts.limits import DOWNLOADS
from clubs import codes
from clubs.selectors import headcount
from common import clock
from common.http.origins import site_of
from common.http.paging import PageQuery
from common.http.priorities import Priority, with_priority
from common.http.ratelimit import address_of
from faceup_engine.variants import GAMES
from pages.qr import qr_code
from pages.views import tournament_results
from pages.views.base import page, private
from pages.views.clubs import chat
from pages.views.clubs.base import own_membership
from pages.views.seasons import sheet
from pages.views.seasons.base import own_season
from pages.views.seasons.cards import current_card, season_cards
from pages.views.tournament_cards import cards
from tournaments import season_csv, season_selectors
from tournaments.models import Phase, Season
from tournaments.recurrence import planned
from tournaments.season_table import Row, Table
from tournaments.selectors import Standings, unfinished
from tournaments.services import schedule

_COLUMNS_A_PAGE = 13  # a quarter of weekly rounds
_ROUNDS_A_PAGE = 30
_SEASONS_A_PAGE = 10
_ON_SCREEN, _COLUMNS_ON_SCREEN, _LEADERS_OF_A_ROUND = 12, 5, 5
_CHAMPION_STAYS = timedelta(hours=12)  # on the screen, even if the next season has begun
_REFRESH_S, _MEMBERS_PER_EXTRA_SECOND = 10, 5


@private
@page
def season(request: HttpRequest, id: str) -> HttpResponse:
    now, shown = clock.now(), own_season(request, id)
    table = Table(shown)
    context = _context(request, shown, table, now)
    member, own = context["member"], table.of(viewer(request))
    size = headcount(member.club_id)
    context |= {
        "own": own and sheet.line_of(own, []),
        "race": sheet.race_for_first(table, own),
        "size": size,
        "invitation": member.is_admin and codes.link_to(member.club.code, site_of(request)),
        "refresh_s": _REFRESH_S + size.size // _MEMBERS_PER_EXTRA_SECOND,
        "successor": getattr(shown, "successor", None),
        **_page_of_table(request, table, own),
        **(chat.summary(member.club_id) if member.is_admin else {}),
    }
    if season_selectors.can_manage(member.player_id, shown):
        cancellable = shown.rounds.filter(unfinished(now)).order_by("number")
        context |= {"manages": True, "cancellable": cancellable, "now": now}
    return render(request, "pages/seasons/season.html", context)


@with_priority(Priority.WATCHING)
@private
@page
def screen(request: HttpRequest, id: str) -> HttpResponse:
    """For a projector. It moves on to the next season, once there is one and it has begun."""
    now, shown = clock.now(), own_season(request, id)
    sequel = getattr(shown, "successor", None)
    is_old = shown.ends_at and shown.ends_at + _CHAMPION_STAYS <= now
    if is_old and sequel and sequel.starts_at <= now:
        return redirect("season-screen", id=sequel.pk)
    table = Table(shown)
    context = _context(request, shown, table, now)
    columns, current = table.rounds[::-1][:_COLUMNS_ON_SCREEN], context["round"]
    link = site_of(request) + reverse("season", args=[id])
    # Whoever is not yet in the club can join it by an admin's link.
    if invites := bool(current and context["member"].is_admin):
        link = codes.link_to(context["member"].club.code, site_of(request))
    if current and current.phase is Phase.RUNNING:
        leaders = Standings(current.tournament).page(0, _LEADERS_OF_A_ROUND)
        context["leaders"] = [
            (each, tournament_results.score_text(current.tournament, each, leaders))
            for each in leaders
            if each.entrant.wins or each.entrant.home
        ]
    context |= {
        "columns": columns,
        "lines": [sheet.line_of(row, columns) for row in table.page(0, _ON_SCREEN)],
        "invites": invites,
        "qr": qr_code(link),
    }
    return render(request, "pages/seasons/screen.html", context)


@private
@page
def rounds(request: HttpRequest, id: str) -> HttpResponse:
    shown, now = own_season(request, id), clock.now()
    made = shown.rounds.select_related("club", "season").order_by("-number")
    listed = Paginator(made, _ROUNDS_A_PAGE).get_page(request.GET.get("page"))
    coming = islice(planned(shown), shown.round_count or _ROUNDS_A_PAGE)
    context = {
        "season": shown,
        "page": listed,
        "tournaments": cards(listed, viewer(request), now),
        "planned": [(each, GAMES[each.game]) for each in coming],
    }
    return render(request, "pages/seasons/rounds.html", context)


@private
@page
def download(request: HttpRequest, id: str) -> HttpResponse:
    """Not streamed: each piece would be compressed alone, and some readers stop after the first."""
    shown = own_season(request, id)
    DOWNLOADS.spend(address_of(request))
    # Without its name, which is a player's text.
    name = f"season-{shown.starts_at:%Y-%m-%d}-{shown.id}.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(season_csv.text(Table(shown)), "text/csv; charset=utf-8", headers=headers)


@private
@page
def of_club(request: HttpRequest, id: str) -> HttpResponse:
    own = own_membership(request, id)
    schedule.catch_up()
    every = season_selectors.of_club(id)
    listed = Paginator(every, _SEASONS_A_PAGE).get_page(request.GET.get("page"))
    context = {"own": own, "page": listed, "cards": season_cards(listed, own.player, clock.now())}
    return render(request, "pages/seasons/of_club.html", context)


def _context(request: HttpRequest, shown: Season, table: Table, now: datetime) -> dict[str, Any]:
    """Take `now` before reading the season, or one might be crowned without its last round."""
    assert shown.club_id
    champions = table.champions(now)
    return {
        "season": shown,
        "phase": shown.phase(now),
        "is_over": shown.is_over(now),
        "member": own_membership(request, shown.club_id),
        "round": current_card(shown, viewer(request), now),
        "players": table.count(),
        "latest": table.rounds[-1] if table.rounds else None,
        "champions": champions,
        "podium": sheet.podium(table) if champions else [],
    }


def _page_of_table(request: HttpRequest, table: Table, own: Row | None) -> dict[str, Any]:
    """One page of players, by one page of rounds. The latest round comes first."""
    offset, limit = itemgetter("offset", "limit")(PageQuery.read_url(request))
    columns = Paginator(table.rounds[::-1], _COLUMNS_A_PAGE).get_page(request.GET.get("rounds"))
    rows = table.page(offset, limit)
    is_off_page = own and own.player not in (row.player for row in rows)
    return {
        "columns": columns,
        "lines": [sheet.line_of(row, list(columns)) for row in rows],
        "pinned": sheet.line_of(own, list(columns)) if own and is_off_page else None,
        "previous_offset": max(0, offset - limit) if offset else None,
        "next_offset": offset + limit if offset + limit < table.count() else None,
    }
