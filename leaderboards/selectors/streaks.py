"""A streak is the days won in a run of days, of which no seven in a row hold two misses.

The longest such run counts, so a second miss costs only the days before the first, and one more win
can never shorten a streak.
"""

from collections.abc import Mapping
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from accounts.models import Player
from common import sql
from faceup_engine.variants import GAMES
from leaderboards.selectors.history_keys import CACHE_SIZE, HistoryKey, old_wins_key

_A_DAY, _A_WEEK = timedelta(1), timedelta(7)


class Streak(NamedTuple):
    current: int
    best: int
    best_day: date | None  # when the best was first reached
    forgiven: tuple[date, ...]  # the days that the current streak has missed, in order


class _Run(NamedTuple):
    """The longest run that ends with `last_day`, and the best so far."""

    last_day: date = date.min
    length: int = 0
    forgiven: tuple[date, ...] = ()
    best: int = 0
    best_day: date | None = None

    def with_win_on(self, day: date) -> "_Run":
        if day == self.last_day:
            return self
        length, best, best_day, forgiven = self.as_of(day)
        if length == best:
            best, best_day = best + 1, day
        return _Run(day, length + 1, forgiven, best, best_day)

    def as_of(self, today: date) -> Streak:
        """Today is not missed, since its deal can still be won."""
        length, forgiven, gap = self.length, self.forgiven, today - self.last_day
        if gap > 2 * _A_DAY:
            length, forgiven = 0, ()
        elif gap > _A_DAY:
            missed = today - _A_DAY
            if forgiven and missed - forgiven[-1] < _A_WEEK:  # only the days between them are left
                length, forgiven = (missed - forgiven[-1]).days - 1, ()
            forgiven = (*forgiven, missed)
        return Streak(length, self.best, self.best_day, forgiven)


def streaks(player: Player, today: date) -> dict[str, Streak]:
    """For each game, and under "all" for days on which any was won."""
    key = old_wins_key(player, today)
    runs = _continued(_old_runs(key), _wins(player.pk, key.before, date.max))
    return {name: runs.get(name, _Run()).as_of(today) for name in ("all", *GAMES)}


def days_won(player: Player, first: date, last: date) -> set[date]:
    """In any game."""
    return {day for day, _ in _wins(player.pk, first, last + _A_DAY)}


@lru_cache(CACHE_SIZE)
def _old_runs(key: HistoryKey) -> Mapping[str, _Run]:
    return _continued({}, _wins(key.player_id, date.min, key.before))


def _continued(runs: Mapping[str, _Run], wins: list[tuple[date, str]]) -> dict[str, _Run]:
    longer = dict(runs)
    for day, game in sorted(wins):
        for name in ("all", game):
            longer[name] = longer.get(name, _Run()).with_win_on(day)
    return longer


def _wins(player_id: str, since: date, before: date) -> list[tuple[date, str]]:
    # Naming the games lets the database use all of its index.
    query = f"""
        SELECT date, game FROM leaderboards_win
        WHERE player_id = %s AND game IN ({sql.placeholders([*GAMES])})
            AND date >= %s AND date < %s"""
    return sql.select(query, [player_id, *GAMES, since, before])
