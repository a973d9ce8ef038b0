"""Who in a club has played the day's deals, and how they did."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.db.models import Case, Q, Value, When

from clubs import rulings
from clubs.models import Ruling
from clubs.selectors import members
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from games import calendar
from games.models import Attempt, Hold, League, Mode, Status
from leaderboards.models import Entry, Leaderboard
from leaderboards.scoring import Metric
from leaderboards.standings import LeaderboardKey

# Of several attempts that set no time, the first status here is the one shown.
_STATUSES = (Status.WON, Status.PLAYING, Status.RESIGNED, Status.EXPIRED)


class DailyResult(NamedTuple):
    player_id: str
    name: str
    status: str
    rank: int | None = None  # only with a time on the leaderboard
    elapsed_ms: int | None = None


class Day(NamedTuple):
    played: dict[Game, list[DailyResult]]  # only games that somebody has begun
    absent: list[str]
    size: int


def day_in(club_id: str, day: date, league: str, games: Collection[str] = GAMES) -> Day:
    """In four queries, however many members and games there are, unless a ruling bears on it.

    A win that does not count here is shown like a game that was given up, so no hold shows.
    """
    shown = members().filter(club=club_id, player__hidden=False, player__bot=league == League.BOTS)
    names = dict(shown.order_by("player__name_key").values_list("player", "player__name"))
    day_results = defaultdict[str, dict[str, DailyResult]](dict)

    leaderboards = Leaderboard.objects.filter(
        game__in=list(games), period=day.isoformat(), metric=Metric.TIME, league=league
    )
    entries = Entry.objects.filter(leaderboard__in=leaderboards, player__in=list(names))
    times = list(entries.values_list("score", "achieved_at", "player", "leaderboard__game"))
    # Few clubs have a ruling, and this is far quicker to ask.
    is_ruled = Ruling.objects.filter(club=club_id).exists()
    overruled = rulings.overruled_in([club_id]) if is_ruled else []
    for game in {each.game for each in overruled if each.date == day and each.game in games}:
        key = LeaderboardKey(game, day.isoformat(), Metric.TIME, league)
        standings = rulings.standings_under(rulings.bearing_on(key, overruled), key)
        times = [row for row in times if row[-1] != game]
        times += [(ms, at, pk, game) for pk, (ms, at, _) in standings.items() if pk in names]
    ranks: dict[tuple[str, int], int] = {}
    for ms, _, player, game in sorted(times):
        rank = ranks.setdefault((game, ms), len(day_results[game]) + 1)
        day_results[game][player] = DailyResult(player, names[player], Status.WON, rank, ms)

    attempts = Attempt.objects.filter(
        player__in=list(names), started_at__gte=calendar.opens_at(day), mode=Mode.DAILY, date=day
    )
    reversed_ids = [each.win_id for each in overruled if each.date == day]
    is_left_out = Q(hold=Hold.HELD, hold__isnull=False) ^ Q(pk__in=reversed_ids)
    as_shown = Case(
        When(hold=Hold.PENDING, then=Value(Status.PLAYING.value)),
        When(is_left_out, then=Value(Status.RESIGNED.value)),
        default="status",
    )
    counted = attempts.filter(voided=False, deal__game__in=list(games))
    tries = counted.values_list("player", "deal__game", as_shown).distinct()
    for player, game, status in sorted(tries, key=lambda t: (_STATUSES.index(t[2]), names[t[0]])):
        day_results[game].setdefault(player, DailyResult(player, names[player], status))

    played = {
        game: [*day_results[slug].values()] for slug, game in GAMES.items() if day_results[slug]
    }
    present = set[str]().union(*day_results.values())
    return Day(played, [name for pk, name in names.items() if pk not in present], len(names))
