"""The form for reporting a name or a result. It needs no account, and no JavaScript."""

from datetime import date, datetime, timedelta
from typing import Any

from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from accounts.authentication import viewer
from accounts.form_results import once_while_unchanged
from accounts.models import Player
from accounts.replies import player_json
from accounts.text import isolated
from common import clock
from common.http.ratelimit import address_of
from faceup_engine.variants import GAMES
from games import calendar
from games.models import Attempt
from leaderboards.models import Win
from pages import forms
from pages.filters import short_duration
from pages.views.base import any_page, form_page, posted, private
from pages.views.guests import as_a_player
from races.models import Race
from reports import selectors, services
from reports.inputs import TargetQuery
from reports.models import Report, Subject

_WEEK = timedelta(days=7)


@private
@require_http_methods(["GET", "HEAD", "POST"])
@any_page
def report(request: HttpRequest) -> HttpResponse:
    target, now = TargetQuery.read_url(request), clock.now()
    subject = selectors.subject_of(target, viewer(request), now)

    def submit(data: dict[str, Any]) -> HttpResponse:
        about = TargetQuery.read(QueryDict(data["about"]).dict())
        chosen, address = selectors.subject_of(about, viewer(request), now), address_of(request)
        made, _ = as_a_player(request, lambda by: services.make(by, chosen, data["note"], address))
        once_while_unchanged(request, Report, "outcome", "note", pk=made.pk)
        messages.success(request, "Thank you. Your report was sent to the site's host.")
        return redirect("home")

    context = {
        "subject": {"value": urlencode(target), "label": _described(subject, now)},
        "results": _results_of(subject, request, calendar.day_at(now))
        if isinstance(subject, Player)
        else None,
    }
    form = forms.ReportForm(posted(request), initial={"about": urlencode(target)})
    return form_page(request, "pages/report.html", context, form, submit)


def _described(subject: Subject, now: datetime) -> str:
    if isinstance(subject, Race):
        return f"The result of this {GAMES[subject.game].name} race"
    if isinstance(subject, Attempt):
        name, time = player_json(subject.player)["name"], short_duration(subject.elapsed_ms(now))
        return f"This game of {subject.deal.rules.name}, in {time}, by {isolated(name)}"
    return f"The name “{isolated(subject.name)}”"


def _results_of(player: Player, request: HttpRequest, today: date) -> dict[str, Any]:
    """A week of the player's leaderboard results, which are public even if the profile is not."""

    def latest_win(until: date) -> date | None:
        counted = player.wins.filter(date__lte=until, is_held=False)
        day: date | None = counted.aggregate(day=Max("date"))["day"]
        return day

    asked = calendar.parse_day(request.GET.get("until", "today"), today)
    if (last := latest_win(asked or today)) is None:
        return {}
    week = {"game__in": [*GAMES], "date__gt": last - _WEEK, "date__lte": last}
    wins = selectors.wins_on_leaderboards().filter(player=player, **week)
    choices = [_choice_of(win) for win in wins.order_by("-date", "game", "won_at")]
    return {"choices": choices, "older": latest_win(last - _WEEK)}


def _choice_of(win: Win) -> dict[str, object]:
    score = f"{short_duration(win.elapsed_ms)}, {win.moves} moves"
    return {
        "date": win.date,
        "value": urlencode({"result": win.pk}),
        "label": GAMES[win.game].name,
        "detail": f"First try: {score}" if win.first else f"A later try: {score}",
    }
