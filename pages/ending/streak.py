"""A player's streak over all games, with the week that led to it."""

from datetime import date, timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import Player
from leaderboards.selectors.streaks import Streak, days_won, streaks
from pages.filters import day_name

_WEEK = 7
# A guest is offered to keep it safe only on the day that their best first reaches one of these.
_MILESTONES = (2, 7, 30)


class StreakShown(NamedTuple):
    days: int
    week: list[str]  # "won", "forgiven" or "", up to today
    is_record: bool
    forgiven_note: str | None
    offers_safety: bool

    @property
    def has_today(self) -> bool:
        return self.week[-1] == "won"


def streak_shown(player: Player, today: date) -> StreakShown:
    streak = streaks(player, today)["all"]
    week = [today - timedelta(back) for back in reversed(range(_WEEK))]
    marks = dict.fromkeys(days_won(player, week[0], today), "won")
    marks |= dict.fromkeys(streak.forgiven, "forgiven")
    is_record = streak.best_day == today and streak.best > 1
    return StreakShown(
        days=streak.current,
        week=[marks.get(day, "") for day in week],
        is_record=is_record,
        forgiven_note=forgiven_note(streak, today),
        offers_safety=is_record and streak.best in _MILESTONES and not player.is_registered,
    )


def forgiven_note(streak: Streak, today: date) -> str | None:
    """For as long as another miss would cost something."""
    if not streak.forgiven or (today - streak.forgiven[-1]).days >= _WEEK:
        return None
    if (missed := streak.forgiven[-1]) == today - timedelta(1):
        return _("Yesterday was forgiven: a streak may miss one day in seven.")
    note = _("%(day)s was forgiven: a streak may miss one day in seven.")
    return note % {"day": day_name(missed)}
