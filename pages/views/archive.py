from calendar import Calendar
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import viewer
from accounts.models import Player
from fair_play.notices import in_dailies, notices_for
from games import calendar
from games.models import Daily, Status
from games.selectors import game_named
from leaderboards.periods import Span, parse_period, period_around
from leaderboards.selectors.streaks import streaks
from pages.previews import words
from pages.views.base import page


@page
def archive(request: HttpRequest, game: str) -> HttpResponse:
    rules, player, today = game_named(game), viewer(request), calendar.today()
    asked = parse_period(request.GET.get("month", "today"), today)
    month = period_around(min(asked.last_day, today), Span.MONTH)
    dailies = Daily.objects.filter(game=game, date__lte=today)
    in_month = dailies.filter(date__range=(month.first_day, month.last_day))
    days = dict(in_month.values_list("deal", "date"))
    published, marks = {today, *days.values()}, _marks(player, days) if player else {}
    weeks = [
        [
            {"date": day, "open": day in published, "mark": marks.get(day)}
            if day.month == month.first_day.month
            else None
            for day in week
        ]
        for week in Calendar().monthdatescalendar(month.first_day.year, month.first_day.month)
    ]
    context = {
        "game": rules,
        "preview": words.of_section("Archive", "Past daily deals, to practise on.", rules),
        "month": month,
        "weeks": weeks,
        "earlier": dailies.filter(date__lt=month.first_day).exists() and month.before(),
        "later": month.after(today),
        "streak": player and streaks(player, today)[game],
        "notices": notices_for(player, in_dailies(game, month)),
    }
    return render(request, "pages/archive.html", context)


def _marks(player: Player, days: dict[int, date]) -> dict[date, str]:
    """`days` is by deal id."""
    attempts = player.attempts.filter(deal__in=days)
    marks: dict[date, str] = {}
    wins = attempts.filter(status=Status.WON, voided=False)
    for mark, matching in (
        ("tried", attempts),
        ("solved", wins),
        ("won", wins.filter(ranked=True)),
    ):
        marks |= {days[deal]: mark for deal in matching.values_list("deal", flat=True)}
    return marks
