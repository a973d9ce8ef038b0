"""The table's pages. None starts an attempt: its script does, when a person asks."""

from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.authentication import viewer
from accounts.models import Player
from accounts.text import as_it_looks
from analysis.selectors import is_try_at_mistake
from common import clock
from common.errors import Code, Refusal
from common.http.priorities import Priority, with_priority
from faceup_engine import layouts
from faceup_engine.dealing import deal, intended_seed
from faceup_engine.game import Game
from games import calendar, replies, selectors
from games.models import Attempt, Mode, Status
from games.offer import require_offered
from games.services import dailies
from pages.filters import LEVEL_NAMES
from pages.previews import words
from pages.views.base import page
from pages.views.levels import level_for
from pages.views.own_dailies import main_try
from pages.views.tournament_results import result_for

_LONGEST_TYPED_SEED = 1000


@with_priority(Priority.NEW_GAMES)
@page
def daily(request: HttpRequest, game: str, when: str = "today") -> HttpResponse:
    rules, player, now = selectors.game_named(game), viewer(request), clock.now()
    day = calendar.parse_day(when, calendar.day_at(now))
    if day is None:
        raise Refusal(Code.NOT_FOUND, "A daily's date is written like 2026-12-25.")
    if day != calendar.day_at(now):
        dailies.daily_on(rules, day, calendar.day_at(now))
    # Just after the day turns, a reload must bring back the game begun just before it.
    in_play = player and selectors.daily_in_play(player, rules, now)
    if when == "today" and in_play and in_play.date:
        day = in_play.date
    is_final = now >= calendar.final_at(day)
    resumed = None
    if player:
        attempts = selectors.attempts_of(player).filter(deal__daily__date=day, deal__game=game)
        if is_final:
            resumed = attempts.filter(mode=Mode.PRACTICE, status=Status.PLAYING).first()
        if not resumed and (tries := attempts.filter(mode=Mode.DAILY).reverse()):
            resumed = main_try([*tries], now).attempt
    start = {"daily": day.isoformat()}
    return render_table(request, rules, start, resumed, day=day, is_ranked=not is_final)


@with_priority(Priority.NEW_GAMES)
@page
def practice(request: HttpRequest, game: str, seed: str | None = None) -> HttpResponse:
    rules, player = selectors.game_named(game), viewer(request)
    asked = seed or request.GET.get("seed", "").strip()
    if not asked:
        return render_table(request, rules, {"difficulty": level_for(request, rules)}, None)
    cleaned = selectors.seed_named(as_it_looks(asked[:_LONGEST_TYPED_SEED]))
    if seed is None:  # it was typed into the form, whereas a link keeps its deal
        cleaned = intended_seed(rules, cleaned)
    if cleaned != seed:
        return redirect("practice", game=game, seed=cleaned)
    resumed = None
    if player:
        attempts = selectors.attempts_of(player).filter(deal__game=game, deal__seed=seed)
        resumed = attempts.filter(mode=Mode.PRACTICE, status=Status.PLAYING).first()
    return render_table(request, rules, {"seed": cleaned}, resumed)


@with_priority(Priority.PLAY)
@page
def attempt(request: HttpRequest, id: str) -> HttpResponse:
    player = viewer(request)
    if player is None:
        message = "This game is another player's. Sign in if it is yours."
        raise Refusal(Code.NOT_FOUND, message).having({"sign_in_for": request.path})
    shown = selectors.own_attempt(player, id)
    if shown.mode == Mode.RACE:
        return redirect("race", id=shown.seat.race_id)
    if shown.mode == Mode.TOURNAMENT:
        return _to_tournament(player, shown)
    is_closed = shown.deal.rules.hides_cards and shown.deal.is_live(clock.now())
    start = None if shown.deal.seed or is_closed else {"layout": shown.deal.start.to_text()}
    return render_table(request, shown.deal.rules, start, shown, day=shown.date)


def _to_tournament(player: Player, shown: Attempt) -> HttpResponse:
    """One who has left its club still has the replay."""
    if (result := result_for(player, shown)) is None:
        return redirect("replay", id=shown.replay_id)
    where = "tournament-table" if shown.status == Status.PLAYING else "tournament"
    return redirect(where, id=result.entrant.tournament_id)


@page
def own_deal(request: HttpRequest, game: str) -> HttpResponse:
    return paste_form(request, selectors.game_named(game), request.GET.get("layout", ""))


def paste_form(
    request: HttpRequest,
    game: Game,
    layout: str,
    is_for_analysis: bool = False,
    refusal: Refusal | None = None,
) -> HttpResponse:
    context = {
        "game": game,
        "example": deal(game, "1").to_text(),
        "layout": layout,
        "max_bytes": layouts.MAX_BYTES,
        "is_for_analysis": is_for_analysis,
        "refusal": refusal,
    }
    return render(request, "pages/own_deal.html", context, status=400 if refusal else 200)


def render_table(
    request: HttpRequest,
    game: Game,
    start: dict[str, Any] | None,
    resumed: Attempt | None,
    day: date | None = None,
    is_ranked: bool = False,
) -> HttpResponse:
    if resumed is None:
        require_offered(game.slug)
    player = viewer(request)
    # A daily begun as a guest is unranked once they sign in, so whoever is new here is asked first.
    offers_sign_in = is_ranked and not (player and player.is_registered)
    has_played = offers_sign_in and player and player.attempts.filter(mode=Mode.DAILY).exists()
    win = None
    if resumed and resumed.mode == Mode.DAILY:
        win = selectors.daily_win(resumed.player, resumed.deal_id)
    config: dict[str, Any] = {
        "game": replies.game_json(game),
        "start": start,
        "attempt": resumed and resumed.id,
        "is_in_play": bool(resumed and resumed.status == Status.PLAYING),
        "win": win and win.id,
        "ranked": is_ranked,
        "asks_first": offers_sign_in and not has_played,
        "closes_at": day and clock.iso(calendar.closes_at(day)),
        "final_at": day and clock.iso(calendar.final_at(day)),
        "levels": LEVEL_NAMES,
        "is_mistake": bool(resumed and is_try_at_mistake(resumed)),
    }
    context = {
        "game": game,
        "config": config,
        "day": day,
        "seed": start and start.get("seed"),
        "is_pasted": resumed and resumed.deal.seed is None,
        "offers_sign_in": offers_sign_in,
        "preview": words.of_daily(game, day) if day else words.of_practice(game),
    }
    return render(request, "pages/table.html", context)
