"""What a player can do after a game. The first step is the one to press."""

from datetime import date, datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from analysis.selectors import is_try_at_mistake
from clubs.leading import leading_game
from games import calendar
from games.models import Attempt, Status
from games.offer import offered
from games.selectors import daily_win


class Step(NamedTuple):
    id: str
    label: str
    href: str | None = None  # with none, js/play/ending.js acts on its id


def steps_after(attempt: Attempt, level: int | None, now: datetime) -> list[Step]:
    """`level` is that of a new practice deal."""
    review = []
    if replay := attempt.public_replay_id(now):
        review = [Step("result-review", _("Review"), reverse("replay", args=[replay]))]
    new_deal = reverse("practice", args=[attempt.deal.game])
    new_deal += f"?difficulty={level}" if level else ""
    if attempt.date:
        steps = [*review, *_after_daily(attempt, attempt.date, new_deal, now)]
    else:
        steps = [Step("share", _("Share")), *review, Step("again", _("Play it again"))]
        steps.append(Step("new-deal", _("New deal"), new_deal))
        if is_try_at_mistake(attempt):
            steps.insert(0, Step("mistakes", _("Your mistakes"), reverse("mistakes")))
    left_out = set() if attempt.deal.game in offered() else {"again", "new-deal"}
    left_out |= {"share"} if attempt.voided or attempt.is_held else set()
    return [step for step in steps if step.id not in left_out]


def _after_daily(attempt: Attempt, day: date, new_deal: str, now: datetime) -> list[Step]:
    share, home = Step("share", _("Share")), Step("result-home", _("Home"), reverse("home"))
    is_won = attempt.status == Status.WON
    win = None if is_won else daily_win(attempt.player, attempt.deal_id)
    to_win = [Step("own-win", _("See your win"), reverse("attempt", args=[win.id]))] if win else []
    if now >= calendar.closes_at(day):
        game = leading_game(attempt.player, calendar.day_at(now))
        today = Step("result-today", _("Today's deal"), reverse("daily", args=[game.slug]))
        again = [Step("again", _("Play it again"))] if now >= calendar.final_at(day) else []
        return [today, *(to_win or [share]), *again]
    if is_won and attempt.ranked and not (attempt.voided or attempt.is_held):
        return [share, Step("again", _("Try for fewer moves")), home]
    practise = Step("new-deal", _("Practise"), new_deal)
    return [*to_win, Step("again", _("Try again")), *([] if win else [share]), practise, home]
