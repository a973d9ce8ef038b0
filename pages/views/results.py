"""A shared win, which invites its reader to play the same deal."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from rest_framework import serializers

from accounts.authentication import viewer
from accounts.models import Player
from accounts.replies import player_json
from common import clock
from common.errors import Code, Refusal
from common.http.inputs import Query
from games import calendar
from games.models import Attempt, Mode, Status
from games.services.attempts import examine_now
from pages import challenges
from pages.previews import words
from pages.views.base import page, private


class _Options(Query):
    against = serializers.CharField(default=None)


@private
@page
def result(request: HttpRequest, id: str) -> HttpResponse:
    """By its attempt's id, which only its player can know to share. It shows no card.

    The win screen asks with `?against=`, to compare the game that has just been won.
    """
    now, reader = clock.now(), viewer(request)
    wins = Attempt.objects.filter(status=Status.WON, voided=False, deal__seed__isnull=False)
    shared = wins.filter(mode__in=[Mode.DAILY, Mode.PRACTICE]).select_related("deal", "player")
    examine_now(shared.filter(pk=id))
    win = shared.filter(pk=id).first()
    if win and win.hold and win.player == reader:
        return redirect("attempt", id=id)
    if win is None or win.hold:
        raise Refusal(Code.NOT_FOUND, "There is no result here. It may have been deleted.")
    day, against = win.date, _Options.read_url(request)["against"]
    deal_path = _path_to_deal(win, now)
    is_closing = day and calendar.closes_at(day) <= now < calendar.final_at(day)
    context = {
        "game": win.deal.rules,
        "win": win,
        "winner": player_json(win.player),
        "is_own": reader == win.player,
        "is_first_try": challenges.is_first_try(win),
        "elapsed_ms": win.elapsed_ms(now),
        "replay": win.public_replay_id(now),
        "deal_path": deal_path,
        "is_today": day == calendar.day_at(now),
        "final_at": day and calendar.final_at(day),
        "is_playable": deal_path and not is_closing,
        "first_try": _first_try_status(reader, win, now),
        "comparison": reader and challenges.compare(win, reader, against),
        "preview": words.of_result(win, now),
    }
    return render(request, "pages/result.html", context)


def _path_to_deal(win: Attempt, now: datetime) -> str | None:
    if win.date:
        return reverse("daily", args=[win.deal.game, win.date])
    seed = win.deal.public_seed(now)
    return reverse("practice", args=[win.deal.game, seed]) if seed else None


def _first_try_status(reader: Player | None, win: Attempt, now: datetime) -> str:
    """Whether the reader's first try at this deal is "unused", "playing" or "spent"."""
    tries = Attempt.objects.filter(player=reader, deal=win.deal).order_by("-first", "started_at")
    tried = tries.first() if reader else None
    if tried is None:
        return "unused"
    is_playing = tried.status_at(now) is Status.PLAYING and challenges.is_first_try(tried)
    return "playing" if is_playing else "spent"
