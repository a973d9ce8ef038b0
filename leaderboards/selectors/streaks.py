"""How many days running a player has won a daily."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from common.prepared import Prepared
from faceup_engine.variants import GAMES
from leaderboards.models import Win


class Streak(NamedTuple):
    current: int
    best: int


def streak(days_won: Iterable[date], today: date) -> Streak:
    """A streak lives on through today, since today's deal can still be won."""
    best = run = 0
    last = date.min
    for day in sorted(set(days_won)):
        run = run + 1 if day - last == timedelta(1) else 1
        best, last = max(best, run), day
    return Streak(run if today - last <= timedelta(1) else 0, best)


def streaks(player: Player, today: date) -> dict[str, Streak]:
    """For each game, and under "all" for days on which any was won."""
    wins = _days_won.rows(player.pk)
    by_game = {slug: streak((day for game, day in wins if game == slug), today) for slug in GAMES}
    return {"all": streak((day for _, day in wins), today), **by_game}


@Prepared
def _days_won(player_id: str) -> QuerySet[Any, Any]:
    return Win.objects.filter(player=player_id).values_list("game", "date").distinct()
