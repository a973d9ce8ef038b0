from datetime import datetime

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.authentication import viewer
from accounts.models import Player
from accounts.services import tokens
from common import clock
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from fair_play import notices
from games import calendar, replies, selectors
from games.offer import offered
from leaderboards.replies import statistics_json
from leaderboards.selectors.statistics import TIMED_WIN, fair_tries
from leaderboards.selectors.streaks import streaks
from pages import charts
from pages.context import usual_game
from pages.ending.streak import forgiven_note
from pages.views import new_secrets
from pages.views.base import page
from puzzles.models import Record
from races.places import was_stopped
from races.replies import ratings_json
from tournaments.models import Result
from tournaments.selectors import own as own_tournaments

HISTORY_PAGE = 20
TREND_WINS = 30


@never_cache
@page
def profile(request: HttpRequest) -> HttpResponse:
    player, now = viewer(request), clock.now()
    if player is None:
        return render(request, "pages/profile.html")
    attempts, played = selectors.attempts_of(player), selectors.games_played(player)
    game, runs = _game_shown(request, played), streaks(player, calendar.day_at(now))
    history = Paginator(attempts.select_related("seat__race"), HISTORY_PAGE).get_page(
        request.GET.get("page")
    )
    visible = Result.objects.filter(
        attempt__in=[attempt.pk for attempt in history],
        entrant__tournament__in=own_tournaments(player.pk, now).values("pk"),
    )
    in_tournaments = {
        each.attempt_id: each for each in visible.select_related("entrant__tournament")
    }
    summaries = replies.attempt_summaries(history, now)
    context = {
        "streak": runs["all"],
        "forgiven_note": forgiven_note(runs["all"], calendar.day_at(now)),
        "game": game,
        "record": {
            **statistics_json(player, game.slug, now),
            "streak": runs[game.slug],
            "rating": ratings_json(player, now)["ratings"].get(game.slug),
            "trend": _trend(player, game.slug, now),
        },
        "puzzle_record": Record.objects.filter(player=player).first(),
        "withdrawn": [GAMES[slug] for slug in GAMES if slug in played and slug not in offered()],
        "unsaved": (unsaved := [*new_secrets.unsaved(request)]),
        "is_code_lost": player.has_unsaved_code and all(each["holder"] for each in unsaved),
        "former_names": [each.name for each in player.former_names.exclude(name=player.name)],
        "holders": [player, *player.bots.order_by("created_at")],
        "tokens": tokens.managed_by(player),
        "notices": notices.notices_for(player, notices.recently(now)),
        "once_held": _once_held(player, [attempt.pk for attempt in history]),
        "history": history,
        "stopped": {attempt.pk for attempt in history if was_stopped(attempt)},
        "rows": [
            (attempt, summary, in_tournaments.get(attempt.pk))
            for attempt, summary in zip(history, summaries, strict=True)
        ],
    }
    return render(request, "pages/profile.html", context)


def _once_held(player: Player, attempt_ids: list[str]) -> set[str]:
    if not notices.has_any(player):
        return set()
    return {*notices.wins_once_held(player).filter(pk__in=attempt_ids).values_list("pk", flat=True)}


def _game_shown(request: HttpRequest, played: set[str]) -> Game:
    """Unless they ask for another, one that they have a record in."""
    if asked := GAMES.get(request.GET.get("game", "")):
        return asked
    usual = usual_game(request)
    return next((game for game in (usual, *offered().values()) if game.slug in played), usual)


def _trend(player: Player, game: str, now: datetime) -> charts.Trend | None:
    wins = fair_tries(player, game, now).filter(TIMED_WIN).order_by("-started_at")
    return charts.trend([win.elapsed_ms(now) for win in wins[:TREND_WINS]][::-1])
