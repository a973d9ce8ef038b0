"""How many days running a player has won a daily."""

from collections.abc import Mapping
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from accounts.models import Player
from common import sql
from faceup_engine.variants import GAMES
from leaderboards.selectors.history_keys import CACHE_SIZE, HistoryKey, old_wins_key

_A_DAY = timedelta(1)


class Streak(NamedTuple):
    current: int
    best: int


class _Run(NamedTuple):
    """The latest run of winning days, and the length of the longest so far."""

    last_day: date = date.min
    length: int = 0
    best: int = 0

    def with_win_on(self, day: date) -> "_Run":
        if day == self.last_day:
            return self
        length = self.length + 1 if day - self.last_day == _A_DAY else 1
        return _Run(day, length, max(self.best, length))

    def as_of(self, today: date) -> Streak:
        """A streak lives on through today, since today's deal can still be won."""
        return Streak(self.length if today - self.last_day <= _A_DAY else 0, self.best)


def streaks(player: Player, today: date) -> dict[str, Streak]:
    """For each game, and under "all" for days on which any was won."""
    key = old_wins_key(player, today)
    runs = _continued(_old_runs(key), _days_won(player.pk, key.before, date.max))
    return {name: runs.get(name, _Run()).as_of(today) for name in ("all", *GAMES)}


@lru_cache(CACHE_SIZE)
def _old_runs(key: HistoryKey) -> Mapping[str, _Run]:
    return _continued({}, _days_won(key.player_id, date.min, key.before))


def _continued(runs: Mapping[str, _Run], wins: list[tuple[date, str]]) -> dict[str, _Run]:
    longer = dict(runs)
    for day, game in sorted(wins):
        for name in ("all", game):
            longer[name] = longer.get(name, _Run()).with_win_on(day)
    return longer


def _days_won(player_id: str, since: date, before: date) -> list[tuple[date, str]]:
    # Naming the games lets the database use all of its index.
    query = f"""
        SELECT date, game FROM leaderboards_win
        WHERE player_id = %s AND game IN ({sql.placeholders([*GAMES])})
            AND date >= %s AND date < %s"""
    return sql.select(query, [player_id, *GAMES, since, before])
