"""One certified deal per game per day."""

from collections.abc import Iterable
from datetime import date

from common.errors import Code, Refusal
from faceup_engine.game import Game
from games import calendar, selectors
from games.models import Daily
from games.offer import require_offered
from games.services import reserve

DAYS_AHEAD = 7
LEVEL_BY_WEEKDAY = (1, 2, 2, 3, 4, 5, 5)


def first_at_level(days: Iterable[date], level: int) -> date | None:
    return next((day for day in days if LEVEL_BY_WEEKDAY[day.weekday()] == level), None)


def daily_named(game: str, when: str, today: date) -> Daily:
    day = calendar.parse_day(when, today)
    if day is None:
        raise Refusal(Code.NOT_FOUND, calendar.DAY_FORMS)
    return daily_on(selectors.game_named(game), day, today)


def daily_on(game: Game, day: date, today: date) -> Daily:
    """Today's may not be made yet. Future days are secret, and a missed day is never filled."""
    if day > today:
        raise Refusal(Code.NOT_FOUND, f"The daily for {day} is not out yet. The latest is {today}.")
    daily = Daily.objects.select_related("deal").filter(game=game.slug, date=day).first()
    if daily is None and day == today:
        require_offered(game.slug)
        reserve.request_deals(game)
        raise reserve.not_ready(f"Today's {game.name} deal")
    if daily is None:
        raise Refusal(Code.NOT_FOUND, f"This site had no {game.name} daily on {day}.")
    return daily
