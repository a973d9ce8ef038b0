"""A shared win or a lost daily, which invites its reader to play the same deal."""

from datetime import datetime

from django.db.models import Q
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
    kinds = Q(mode=Mode.DAILY) | Q(mode=Mode.PRACTICE, status=Status.WON)
    found = Attempt.objects.filter(kinds, pk=id, voided=False, deal__seed__isnull=False)
    examine_now(found)
    shared = found.select_related("deal", "player").first()
    if shared and shared.hold and shared.player == reader:
        return redirect("attempt", id=id)
    if shared is None or shared.hold or shared.status_at(now) is Status.PLAYING:
        raise Refusal(Code.NOT_FOUND, "There is no result here. It may have been deleted.")
    day, against = shared.date, _Options.read_url(request)["against"]
    deal_path = _path_to_deal(shared, now)
    is_closing = day and calendar.closes_at(day) <= now < calendar.final_at(day)
    context = {
        "game": shared.deal.rules,
        "shared": shared,
        "sharer": player_json(shared.player),
        "is_won": shared.status == Status.WON,
        "is_own": reader == shared.player,
        "is_first_try": challenges.is_first_try(shared),
        "elapsed_ms": shared.elapsed_ms(now),
        "replay": shared.public_replay_id(now),
        "deal_path": deal_path,
        "is_today": day == calendar.day_at(now),
        "final_at": day and calendar.final_at(day),
        "is_playable": deal_path and not is_closing,
        "first_try": _first_try_status(reader, shared, now),
        "comparison": reader and challenges.compare(shared, reader, against),
        "preview": words.of_result(shared, now)
        if shared.status == Status.WON
        else words.of_loss(shared),
    }
    return render(request, "pages/result.html", context)


def _path_to_deal(shared: Attempt, now: datetime) -> str | None:
    if shared.date:
        return reverse("daily", args=[shared.deal.game, shared.date])
    seed = shared.deal.public_seed(now)
    return reverse("practice", args=[shared.deal.game, seed]) if seed else None


def _first_try_status(reader: Player | None, shared: Attempt, now: datetime) -> str:
    """Whether the reader's first try at this deal is "unused", "playing" or "spent"."""
    tries = Attempt.objects.filter(player=reader, deal=shared.deal).order_by("-first", "started_at")
    tried = tries.first() if reader else None
    if tried is None:
        return "unused"
    is_playing = tried.status_at(now) is Status.PLAYING and challenges.is_first_try(tried)
    return "playing" if is_playing else "spent"
