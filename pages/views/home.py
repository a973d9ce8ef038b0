from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import viewer
from accounts.models import Player
from clubs.selectors import club_summaries
from common import clock, sql
from fair_play import notices, queues
from games import calendar, selectors
from games.models import League
from leaderboards.selectors.streaks import streaks
from pages.ending.streak import forgiven_note
from pages.previews import words
from pages.views.base import page
from pages.views.home_dailies import dailies_for
from pages.views.seasons.cards import own_seasons
from pages.views.tournament_cards import Card, cards
from races.selectors import has_open_quick_match, on_show, races_to_return_to, waiting_for
from reports import selectors as reports
from tournaments.models import Tournament
from tournaments.selectors import own_unfinished

_MOST_TOURNAMENTS = 3


@page
def home(request: HttpRequest) -> HttpResponse:
    player, now = viewer(request), clock.now()
    has = _history_of(player) if player else _History()
    clubs = club_summaries(player) if player and has.club else []
    has_matches = has_open_quick_match()
    today = calendar.day_at(now)
    streak = streaks(player, today)["all"] if player and has.win else None
    context = {
        **dailies_for(player, clubs, now),
        "streak": streak,
        "forgiven": streak and forgiven_note(streak, today),
        "waiting": sum(waiting_for(player, now).values()) if has_matches else 0,
        "clubs": clubs,
        "seasons": own_seasons(player, now) if player and clubs else None,
        "tournaments": player and has.tournament and _coming_tournaments(player, now),
        "my_races": races_to_return_to(player, now) if has.race else [],
        "races_on": on_show(now).count() if has_matches else 0,
        "reports": player and player.is_staff and reports.waiting().count(),
        "appeals": queues.appeals_in_clubs([club.id for club in clubs if club.is_admin]),
        "notices": notices.notices_for(player, notices.recently(now)),
    }
    return render(request, "pages/home.html", context)


@page
def rules(request: HttpRequest, game: str) -> HttpResponse:
    shown = selectors.game_named(game)
    preview = words.of_section("Rules", f"How to play {shown.name}, in pictures.", shown)
    return render(request, "pages/rules.html", {"game": shown, "preview": preview})


class _History(NamedTuple):
    """What a player has ever had. The page skips the queries about the rest."""

    club: bool = False
    tournament: bool = False
    race: bool = False
    win: bool = False


def _history_of(player: Player) -> _History:
    query = """
        SELECT EXISTS(SELECT 1 FROM clubs_membership WHERE player_id = %(id)s),
            EXISTS(SELECT 1 FROM tournaments_entrant WHERE player_id = %(id)s)
                OR EXISTS(SELECT 1 FROM tournaments_tournament WHERE creator_id = %(id)s)
                OR EXISTS(
                    SELECT 1 FROM tournaments_tournament WHERE club_id IN (
                        SELECT club_id FROM clubs_membership WHERE player_id = %(id)s
                    )
                ),
            EXISTS(SELECT 1 FROM races_seat WHERE player_id = %(id)s),
            EXISTS(SELECT 1 FROM leaderboards_win WHERE player_id = %(id)s)"""
    return _History(*sql.select(query, {"id": player.pk})[0])


def _coming_tournaments(player: Player, now: datetime) -> list[Card]:
    coming = own_unfinished(player.pk, now).filter(league=League.of_player(player))
    coming = coming.filter(Q(club=None) | Q(season=None))  # a round has a place of its own
    soonest: dict[str, Tournament] = {}
    # One that repeats is listed with its sequel, which would only crowd out the others.
    for each in coming[: 2 * _MOST_TOURNAMENTS]:
        soonest.setdefault(each.season_id or each.pk, each)
    return cards([*soonest.values()][:_MOST_TOURNAMENTS], player, now) if soonest else []
