"""The form for reporting a name or a result. It needs no account, and no JavaScript."""

from datetime import datetime, timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from accounts.authentication import viewer
from accounts.models import Player
from accounts.replies import player_json
from common import clock
from faceup_engine.variants import GAMES
from games.models import Attempt
from pages import forms
from pages.filters import short_duration
from pages.views.base import any_page, form_page, posted, private
from pages.views.guests import as_a_player
from protocol.ratelimit import address_of
from races.models import Race
from reports import selectors, services
from reports.inputs import TargetQuery
from reports.models import Subject

_RESULTS_FROM = timedelta(days=7)
_MOST_RESULTS = 8


@private
@require_http_methods(["GET", "HEAD", "POST"])
@any_page
def report(request: HttpRequest) -> HttpResponse:
    target, now = TargetQuery.read_url(request), clock.now()
    subject = selectors.subject_of(target, viewer(request), now)
    choices = [(urlencode(target), _described(subject, now))]
    if isinstance(subject, Player):
        choices += _recent_results(subject, now)

    def submit(data: dict[str, Any]) -> HttpResponse:
        chosen = selectors.subject_of(QueryDict(data["about"]).dict(), viewer(request), now)
        note, address = data["note"], address_of(request)
        as_a_player(request, lambda reporter: services.make(reporter, chosen, note, address))
        messages.success(request, "Thank you. Your report is with the site's host.")
        return redirect("home")

    form = forms.ReportForm(posted(request), choices)
    return form_page(request, "pages/report.html", {}, form, submit)


def _described(subject: Subject, now: datetime) -> str:
    if isinstance(subject, Race):
        return f"The result of this {GAMES[subject.game].name} race"
    if isinstance(subject, Attempt):
        name, time = player_json(subject.player)["name"], short_duration(subject.elapsed_ms(now))
        return f"This game of {subject.deal.rules.name}, in {time}, by {name}"
    return f"The name “{subject.name}”"


def _recent_results(player: Player, now: datetime) -> list[tuple[str, str]]:
    """They are on the leaderboards, also when the profile is private."""
    wins = player.wins.filter(date__gte=now.date() - _RESULTS_FROM)
    by_daily: dict[str, str] = {}
    for win in wins.order_by("-date", "game", "-first", "moves")[: 10 * _MOST_RESULTS]:
        by_daily.setdefault(
            urlencode({"player": player.id, "game": win.game, "date": str(win.date)}),
            f"{GAMES[win.game].name}, {win.date.day} {win.date:%b}: "
            f"{short_duration(win.elapsed_ms)}, {win.moves} moves",
        )
    return [*by_daily.items()][:_MOST_RESULTS]
