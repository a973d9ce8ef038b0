"""Tournaments' pages. None changes anything: their scripts do, through the API."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from accounts.authentication import viewer
from accounts.credentials import credential_among
from accounts.text import isolated
from clubs import codes
from clubs.selectors import members, membership_of
from common import clock
from common.errors import Code, Refusal
from common.http.origins import site_of
from common.http.priorities import Priority, with_priority
from fair_play.notices import notices_for
from fair_play.queues import appeals_in
from fair_play.self_decisions import standing_decisions
from games.inputs import LeagueQuery
from games.models import League
from games.replies import game_json
from pages.context import usual_game
from pages.previews import words
from pages.qr import qr_code
from pages.views import tournament_results
from pages.views.base import page, private
from pages.views.tournament_cards import cards
from tournaments import replies, rooms, selectors
from tournaments.models import MAX_DEALS, Phase, Tournament
from tournaments.priority import note_reader, priority_of_table_page, priority_of_visitor
from tournaments.services import results, schedule

_PAST_PER_PAGE = 10
# A browser's estimate of the server's clock can be a little ahead.
_CLOCK_SKEW = timedelta(seconds=5)
_NOT_FOUND = (
    "There is no tournament here that you can see. A club's tournaments are for its members: "
    "ask whoever sent you this link for the club's invitation, or sign in if you have joined."
)


@page
def hub(request: HttpRequest) -> HttpResponse:
    schedule.catch_up()
    query, player, now = LeagueQuery.read_url(request), viewer(request), clock.now()
    league, offset = query["league"], query["offset"]
    own: list[Tournament] = []
    if player:
        unlisted = selectors.own_unfinished(player.pk, now).filter(is_listed=False)
        own += selectors.once_each(unlisted, now)
    listed = list(selectors.listed(league, now))
    seasons_shown = [each.season_id for each in (*own, *listed) if each.season_id]
    past = selectors.past(player, league, now, but_for=seasons_shown)
    older = list(past[offset : offset + _PAST_PER_PAGE + 1])
    context = {
        "league": league,
        "has_leagues": league == League.BOTS or selectors.bots_have_entered(),
        "own": cards(own, player, now),
        "listed": cards(listed, player, now),
        "past": cards(older[:_PAST_PER_PAGE], player, now),
        "previous_offset": max(0, offset - _PAST_PER_PAGE) if offset else None,
        "next_offset": offset + _PAST_PER_PAGE if older[_PAST_PER_PAGE:] else None,
    }
    return render(request, "pages/tournament/hub.html", context)


@page
def new(request: HttpRequest) -> HttpResponse:
    player, club_id = viewer(request), request.GET.get("club", "")
    own = members().filter(player=player).select_related("club") if player else []
    context = {
        "clubs": sorted((each.club for each in own), key=lambda club: club.name.casefold()),
        "chosen_club": membership_of(player, club_id).club if club_id else None,
        "game": usual_game(request),
        "most_deals": MAX_DEALS,
        "config": {"tournament": None},
    }
    return render(request, "pages/tournament/form.html", context)


@private
@page
def edit(request: HttpRequest, id: str) -> HttpResponse:
    context = _context(request, id)
    if not context["state"]["tournament"]["can_manage"] or context["phase"] is not Phase.SCHEDULED:
        return redirect("tournament", id=id)
    config = {**context["state"], "localStart": context["tournament"].local_start}
    context |= {"most_deals": MAX_DEALS, "config": config}
    return render(request, "pages/tournament/form.html", context)


@with_priority(priority_of_visitor)
@private
@page
def tournament(request: HttpRequest, id: str) -> HttpResponse:
    """The lobby, then the live standings, then the results."""
    context = _context(request, id)
    context |= _fair_play(request, context)
    shown = context["tournament"]
    if shown.is_listed:
        context["earlier"] = selectors.last_contested_before(shown, clock.now())
    if not context["is_over"]:
        return render(request, "pages/tournament/lobby.html", context)
    context |= tournament_results.summary(shown, viewer(request))
    context |= tournament_results.grid(request, shown) | {"sequel": _sequel_of(shown)}
    if context.get("podium"):
        first = context["podium"][0]
        tie = " in a tie" if first.players[1:] else ""
        verdict = f"Won by {isolated(first.players[0].name)}{tie}: {first.score}."
        context["preview"] = words.of_tournament(shown, clock.now(), verdict)
    return render(request, "pages/tournament/results.html", context)


@with_priority(priority_of_visitor)
@private
@page
def standings(request: HttpRequest, id: str) -> HttpResponse:
    context = _context(request, id)
    context |= tournament_results.grid(request, context["tournament"])
    context |= _fair_play(request, context)
    if context["state"]["tournament"]["can_manage"]:
        context |= {"manages": True, "removed": selectors.removed_from(context["tournament"])}
    return render(request, "pages/tournament/standings.html", context)


@with_priority(Priority.WATCHING)
@private
@page
def screen(request: HttpRequest, id: str) -> HttpResponse:
    context = _context(request, id)
    if context["tournament"].is_round:
        return redirect("season-screen", id=context["tournament"].season_id)
    if context["is_over"]:
        context |= tournament_results.summary(context["tournament"], None)
        context["sequel"] = _sequel_of(context["tournament"])
    context["qr"] = qr_code(context["link"])
    return render(request, "pages/tournament/screen.html", context)


@with_priority(priority_of_table_page)
@private
@page
def play(request: HttpRequest, id: str) -> HttpResponse:
    """The table, for an entrant who has a deal to play."""
    context = _context(request, id)
    shown, entry = context["tournament"], context["state"]["tournament"]["entry"]
    is_on = not context["is_over"] and clock.now() + _CLOCK_SKEW >= shown.starts_at
    is_in = entry and entry["status"] == "entered"
    if not (is_on and is_in and (entry["attempt"] or entry["started"] < shown.deal_count)):
        return redirect("tournament", id=id)
    context["config"] = {"game": game_json(shown.rules), "state": context["state"]}
    return render(request, "pages/tournament/table.html", context)


def _context(request: HttpRequest, tournament_id: str) -> dict[str, Any]:
    """What every page of one tournament needs. `state` is as its socket would send it."""
    player, site = viewer(request), site_of(request)
    try:
        shown = results.up_to_date(player, tournament_id)
    except Refusal as refusal:
        if refusal.code is not Code.NOT_FOUND:
            raise
        raise Refusal(Code.NOT_FOUND, _NOT_FOUND).having({"sign_in_for": request.path}) from None
    now = clock.now()
    if not shown.is_closed and shown.is_over(now):  # it ended just after it was read
        shown = results.closed_if_over(shown)
    ranking, is_over = selectors.Standings(shown), shown.is_over(now)
    own, top = ranking.of(player), ranking.page(0, rooms.TOP)
    described = replies.SharedFacts([shown], now).tournament_json(shown, site, player, own)
    note_reader(credential_among(request.headers), described)
    # Whoever is not yet in the club can join it by an admin's link, and come on here.
    code = None if is_over else described["club_code"]
    return {
        "tournament": shown,
        "game": shown.rules,
        "phase": shown.phase(now),
        "is_over": is_over,
        "preview": words.of_tournament(shown, now),
        "invites": bool(code),
        "link": f"{codes.link_to(code, site)}?tournament={shown.id}" if code else described["url"],
        "state": {
            "tournament": described,
            "count": described["entrants"],
            "me": replies.own_row_json(own, is_over, rooms.LATEST_GAMES),
            "results": [replies.standing_json(row, is_over, rooms.LATEST_GAMES) for row in top],
        },
    }


def _fair_play(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    shown = context["tournament"]
    decides = context["state"]["tournament"]["can_manage"] and shown.league == League.HUMANS
    waiting = appeals_in(shown).count() if decides else 0
    return {
        "decides": decides,
        "appeals": [(shown, waiting)] if waiting else [],
        "notices": notices_for(viewer(request), Q(tournament_result__entrant__tournament=shown)),
        "self_decisions": standing_decisions(shown, shown.starts_at, Q()),
    }


def _sequel_of(shown: Tournament) -> Tournament | None:
    """The next of its season that can still be played."""
    if not shown.repeat:
        return None
    schedule.catch_up()
    coming = Tournament.objects.filter(selectors.unfinished(clock.now()), season=shown.season)
    return coming.filter(starts_at__gt=shown.starts_at).order_by("starts_at").first()


urlpatterns = [
    path("tournaments", hub, name="tournaments"),
    path("tournaments/new", new, name="new-tournament"),
    path("tournaments/<id:id>", tournament, name="tournament"),
    path("tournaments/<id:id>/edit", edit, name="edit-tournament"),
    path("tournaments/<id:id>/play", play, name="tournament-table"),
    path("tournaments/<id:id>/standings", standings, name="tournament-standings"),
    path("tournaments/<id:id>/screen", screen, name="tournament-screen"),
]
