from calendar import Calendar
from datetime import date
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import viewer
from accounts.models import Player
from fair_play.notices import in_dailies, notices_for
from games import calendar
from games.models import Attempt, Daily, Status
from games.selectors import game_named
from leaderboards.periods import Span, parse_period, period_around
from leaderboards.selectors.streaks import days_won, streaks
from pages.ending.streak import forgiven_note
from pages.previews import words
from pages.views.base import page

_MARKS = ("tried", "solved", "won")


class OwnGame(NamedTuple):
    id: str
    mark: str


class Day(NamedTuple):
    date: date
    is_published: bool
    own: OwnGame | None
    is_won: bool  # in any game, as the games take turns to lead
    is_forgiven: bool

    @property
    def mark(self) -> str:
        return self.own.mark if self.own else ""

    @property
    def pip(self) -> str:
        """What kept the streak going, if this game did not."""
        if self.is_forgiven:
            return "forgiven"
        return "kept" if self.is_won and self.mark != "won" else ""


@page
def archive(request: HttpRequest, game: str) -> HttpResponse:
    rules, player, today = game_named(game), viewer(request), calendar.today()
    asked = parse_period(request.GET.get("month", "today"), today)
    month = period_around(min(asked.last_day, today), Span.MONTH)
    dailies = Daily.objects.filter(game=game, date__lte=today)
    in_month = dailies.filter(date__range=(month.first_day, month.last_day))
    days = dict(in_month.values_list("deal", "date"))
    published, own = {today, *days.values()}, _own_games(player, days) if player else {}
    grid = Calendar().monthdatescalendar(month.first_day.year, month.first_day.month)
    won = days_won(player, grid[0][0], grid[-1][-1]) if player else set()
    streak = streaks(player, today)["all"] if player else None
    forgiven = streak.forgiven if streak else ()
    cells = {
        day: Day(day, day in published, own.get(day), day in won, day in forgiven)
        for week in grid
        for day in week
        if day.month == month.first_day.month
    }
    context = {
        "game": rules,
        "preview": words.of_section("Archive", "Past daily deals, to practise on.", rules),
        "month": month,
        "weeks": [([*map(cells.get, week)], won.issuperset(week)) for week in grid],
        "is_full_month": won.issuperset(cells),
        "has_full_week": any(map(won.issuperset, grid)),
        "marks": {mark for each in cells.values() for mark in (each.mark, each.pip)},
        "earlier": dailies.filter(date__lt=month.first_day).exists() and month.before(),
        "later": month.after(today),
        "streak": streak,
        "forgiven_note": streak and forgiven_note(streak, today),
        "notices": notices_for(player, in_dailies(game, month)),
    }
    return render(request, "pages/archive.html", context)


def _own_games(player: Player, days: dict[int, date]) -> dict[date, OwnGame]:
    """The game that went best on each day, and of equals the daily itself. `days` is by deal id."""
    attempts = player.attempts.filter(deal__in=days).defer("board")
    ordered = sorted(
        attempts, key=lambda each: (_level(each), each.ranked, each.first, each.started_at)
    )
    return {days[each.deal_id]: OwnGame(each.id, _MARKS[_level(each)]) for each in ordered}


def _level(attempt: Attempt) -> int:
    """An index into _MARKS."""
    if attempt.status != Status.WON or attempt.voided:
        return 0
    return 2 if attempt.ranked else 1
