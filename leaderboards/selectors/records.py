"""A player's streaks and statistics."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import Count, F, Min, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from accounts.models import Player
from faceup_engine.variants import GAMES
from games.models import Attempt, Mode, Status
from races.models import Reason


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


def played(player: Player, game: str, now: datetime) -> QuerySet[Attempt]:
    """A game counts as played once it has a move in it, or has ended."""
    begun = Q(version__gt=0) | ~Q(status=Status.PLAYING) | Q(expires_at__lte=now)
    return player.attempts.filter(begun, deal__game=game)


def fair_tries(player: Player, game: str, now: datetime) -> QuerySet[Attempt]:
    """The player's first game on each deal, however it was reached, but for wins with help.

    A loss with help stays, or asking for a hint would wipe out any loss. Even a game with no move
    comes first, since its cards could be studied. Stopping in a race that is won is no loss.
    """
    in_order = (F("started_at"), F("ended_at").asc(nulls_last=True), F("id"))
    turn = Window(RowNumber(), partition_by="deal__fingerprint", order_by=in_order)
    firsts = player.attempts.filter(deal__game=game).annotate(turn=turn).filter(turn=1)
    tries = played(player, game, now).filter(pk__in=firsts.values("pk"), voided=False)
    aided_wins = Q(status=Status.WON, assisted=True)
    walkovers = Q(seat__reason=Reason.OTHERS_RESIGNED) & ~Q(status=Status.WON)
    return tries.exclude(aided_wins).exclude(walkovers)


def statistics(player: Player, game: str, now: datetime) -> dict[str, Any]:
    won = Q(status=Status.WON)
    counted = played(player, game, now).filter(voided=False)
    totals = counted.aggregate(
        played=Count("pk"),
        won=Count("pk", filter=won),
        dailies_won=Count("date", filter=won & Q(mode=Mode.DAILY), distinct=True),
    )
    fair = fair_tries(player, game, now).aggregate(
        tries=Count("pk"),
        wins=Count("pk", filter=won),
        fewest=Min("moves", filter=won),
        time=Min(F("ended_at") - F("started_at"), filter=won),
    )
    return {
        **totals,
        "fewest_moves": fair["fewest"],
        "win_rate": round(fair["wins"] / fair["tries"], 3) if fair["tries"] else None,
        "best_time_ms": fair["time"] // timedelta(milliseconds=1) if fair["wins"] else None,
    }


def profile_json(player: Player, now: datetime) -> dict[str, Any]:
    return {
        **player.to_own_json(),
        "registered": player.is_registered,
        "streaks": streaks(player, now.date()),
        "statistics": {game: statistics(player, game, now) for game in GAMES},
        "ratings": {rating.game: rating.to_json() for rating in player.ratings.all()},
    }
