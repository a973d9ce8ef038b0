"""The sheet at the end of a daily or a practice win. The table fetches it, and keeps it fresh."""

from datetime import date, datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import viewer
from common import clock
from common.errors import Code, Refusal
from games import calendar, selectors
from games.models import Hold, League, Mode, Status
from games.replies import attempt_summary
from pages.ending.others import others_at
from pages.ending.sharing import share_text
from pages.ending.steps import steps_after
from pages.ending.streak import streak_shown
from pages.times import time_among
from pages.views.base import page, private
from pages.views.levels import level_for

_WHILE_COUNTING, _WHILE_LIVE, _ONCE_FINAL = (timedelta(seconds=each) for each in (5, 60, 3600))


@private
@page
def ending(request: HttpRequest, id: str) -> HttpResponse:
    if (player := viewer(request)) is None:
        raise selectors.no_such_attempt()
    attempt, now = selectors.own_attempt(player, id), clock.now()
    result, day = attempt_summary(attempt, now), attempt.date
    is_won = result["status"] is Status.WON
    is_daily_over = day and result["status"] is not Status.PLAYING
    if not (is_daily_over or (is_won and attempt.mode == Mode.PRACTICE)):
        raise Refusal(Code.NOT_FOUND, "Only a daily that is over, or a practice win, has a result.")
    # Until it is counted a win has no rank, and an earlier win's could be taken for it.
    is_counting = not attempt.voided and (attempt.hold == Hold.PENDING or attempt.awaits_tally)
    today, others, streak = calendar.day_at(now), None, None
    if day and not is_counting:
        others = others_at(attempt, day, result["league"] or League.of_player(player))
        streak = streak_shown(player, today) if (today - day).days <= 1 else None
    over_par = attempt.moves - attempt.deal.par if is_won and attempt.deal.par else None
    context = {
        "game": attempt.deal.rules,
        "attempt": attempt,
        "result": result,
        "days_ago": day and (today - day).days,
        "is_won": is_won,
        "is_counting": is_counting,
        "time": time_among(result["elapsed_ms"], others.times if others else ()),
        "over_par": over_par,
        "from_par": abs(over_par or 0),
        "beats_par": (over_par or 0) < 0 and not attempt.is_held,
        "others": others,
        "streak": streak,
        "steps": steps_after(attempt, level_for(request, attempt.deal.rules), now),
        "review_at": day and not result["replay"] and calendar.final_at(day),
        "share_text": share_text(attempt, streak.days if streak else 0, now),
        "fresh_ms": _fresh_for(day, is_counting, now) // timedelta(milliseconds=1),
    }
    return render(request, "pages/ending/sheet.html", context)


def _fresh_for(day: date | None, is_counting: bool, now: datetime) -> timedelta:
    """The steps change as the day closes, and again as it becomes final."""
    if is_counting:
        return _WHILE_COUNTING
    turns = (calendar.closes_at(day), calendar.final_at(day)) if day else ()
    ahead = [turn - now for turn in turns if turn > now]
    return min(_WHILE_LIVE, *ahead) if ahead else _ONCE_FINAL
