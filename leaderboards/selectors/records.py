"""A player's streaks and statistics."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import Count, F, Min, Q

from accounts.models import Player
from games.engine.variants import GAMES
from games.models import Mode, Status


def streak(days_won: Iterable[date], today: date) -> dict[str, int]:
    """A streak lives on through today, since today's deal can still be won."""
    best = run = 0
    last = date.min
    for day in sorted(set(days_won)):
        run = run + 1 if day - last == timedelta(1) else 1
        best, last = max(best, run), day
    return {"current": run if today - last <= timedelta(1) else 0, "best": best}


def streaks(player: Player, today: date) -> dict[str, dict[str, int]]:
    """For each game, and under "all" for days on which either was won."""
    wins = list(player.wins.values_list("game", "date").distinct())
    by_game = {slug: streak((day for game, day in wins if game == slug), today) for slug in GAMES}
    return {"all": streak((day for _, day in wins), today), **by_game}


def statistics(player: Player, now: datetime) -> dict[str, dict[str, Any]]:
    """A game counts as played once it has a move in it, or has ended."""
    won = Q(status=Status.WON)
    played = Q(version__gt=0) | ~Q(status=Status.PLAYING) | Q(expires_at__lte=now)
    unaided_win = won & Q(assisted=False)
    result = {}
    for slug in GAMES:
        totals = player.attempts.filter(played, deal__game=slug).aggregate(
            played=Count("pk"),
            won=Count("pk", filter=won),
            dailies_won=Count("date", filter=won & Q(mode=Mode.DAILY), distinct=True),
            fewest_moves=Min("moves", filter=unaided_win),
            best_time=Min(F("ended_at") - F("started_at"), filter=unaided_win),
        )
        best_time = totals.pop("best_time")
        result[slug] = {
            **totals,
            "win_rate": round(totals["won"] / totals["played"], 3) if totals["played"] else None,
            "best_time_ms": None if best_time is None else best_time // timedelta(milliseconds=1),
        }
    return result


def profile_json(player: Player, now: datetime) -> dict[str, Any]:
    return {
        **player.to_own_json(),
        "registered": player.is_registered,
        "streaks": streaks(player, now.date()),
        "statistics": statistics(player, now),
        "ratings": {rating.game: rating.to_json() for rating in player.ratings.all()},
    }
