"""Other players: their profiles, the results that they share, and what they are playing now."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.authentication import viewer
from accounts.models import Player
from accounts.replies import player_json
from common import clock
from common.errors import Code, Refusal
from faceup_engine.variants import GAMES
from games import calendar
from games.models import Attempt, League, Mode, Status
from leaderboards import profiles
from leaderboards.replies import StreakJson
from leaderboards.selectors.statistics import TIMED_WIN
from pages.previews import words
from pages.views.base import page, private
from pages.views.tournament_cards import cards
from protocol.origins import site_of
from races.replies import shown_races_json
from races.selectors import on_show
from tournaments.selectors import listed
from tournaments.services import schedule

_MOST_RACES = 30


@private
@page
def player(request: HttpRequest, id: str) -> HttpResponse:
    shown = profiles.public_profile_json(profiles.shown_player(id), clock.now())
    records = [
        (game, shown["ratings"].get(slug), shown["streaks"].get(slug))
        for slug, game in GAMES.items()
    ]
    context = {
        "player": shown,
        "league": League.BOTS if shown["bot"] else League.HUMANS,
        "records": [(game, rating, run) for game, rating, run in records if rating or _any(run)],
        "replays": [
            (GAMES[each["game"]], datetime.fromisoformat(each["started_at"]), each)
            for each in shown["replays"]
        ],
        "preview": words.of_section("Player", "Ratings, streaks and replays.")._replace(
            title=shown["name"]
        ),
    }
    return render(request, "pages/player.html", context)


def _any(streak: StreakJson | None) -> bool:
    return bool(streak and streak["best"])


@private
@page
def result(request: HttpRequest, id: str) -> HttpResponse:
    """By its attempt's id, which only its player can know to share. It shows no card."""
    now = clock.now()
    wins = Attempt.objects.filter(status=Status.WON, voided=False, deal__seed__isnull=False)
    shared = wins.filter(mode__in=[Mode.DAILY, Mode.PRACTICE]).select_related("deal", "player")
    if (win := shared.filter(pk=id).first()) is None:
        raise Refusal(Code.NOT_FOUND, "There is no result here. It may have been deleted.")
    context = {
        "game": win.deal.rules,
        "win": win,
        "winner": player_json(win.player),
        "elapsed_ms": win.elapsed_ms(now),
        "replay": win.public_replay_id(now),
        "deal_path": _path_to_deal(win, now),
        "is_today": win.date == now.date(),
        "own": _own_win(viewer(request), win, now),
        "preview": words.of_result(win, now),
    }
    return render(request, "pages/result.html", context)


def _path_to_deal(win: Attempt, now: datetime) -> str | None:
    if win.date:
        is_closing = calendar.closes_at(win.date) <= now < calendar.final_at(win.date)
        return None if is_closing else reverse("daily", args=[win.deal.game, win.date])
    seed = win.deal.public_seed(now)
    return reverse("practice", args=[win.deal.game, seed]) if seed else None


def _own_win(reader: Player | None, win: Attempt, now: datetime) -> dict[str, int] | None:
    """The reader's first on the same deal, of those whose time can be compared."""
    if reader is None or reader == win.player:
        return None
    wins = reader.attempts.filter(TIMED_WIN, deal=win.deal, assisted=False, voided=False)
    own = wins.order_by("started_at").first()
    return {"elapsed_ms": own.elapsed_ms(now), "moves": own.moves} if own else None


@page
def watch(request: HttpRequest) -> HttpResponse:
    schedule.catch_up()
    now, races = clock.now(), on_show(clock.now())
    sites_own = [each for league in League for each in listed(league, now)]
    shown = shown_races_json(races[:_MOST_RACES], site_of(request))
    context = {
        "races": [(GAMES[each["game"]], each) for each in shown],
        "more_races": races.count() - _MOST_RACES if len(shown) == _MOST_RACES else 0,
        "tournaments": cards(
            [each for each in sites_own if each.starts_at <= now], viewer(request), now
        ),
        "preview": words.of_section("Watch live", "The races and tournaments that are on now."),
    }
    return render(request, "pages/watch.html", context)
