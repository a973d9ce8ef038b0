"""Checks a final daily's published results against the rules, one record at a time."""

import datetime
from collections import Counter
from typing import Any

from faceup_engine.variants import GAMES
from faceup_lab.checks import (
    LEAGUES,
    SCORE_FIELDS,
    Fault,
    Ranking,
    Record,
    board_after,
    choice,
    dealt_from,
    field,
    quoted,
    require_moves,
    require_won,
)


class Audit:
    """Made from the daily's record, and then given each result in the order published."""

    def __init__(self, daily: Record) -> None:
        choice(daily, "type", ["daily"])
        self.game = GAMES[choice(daily, "game", list(GAMES))]
        self.date = _date(field(daily, "date", str))
        self.seed, self._start = dealt_from(self.game, daily)
        self.par = self._checked_par(daily)
        self.count = field(daily, "count", int)
        self.sizes = Counter[tuple[str, str]]()  # by league and metric
        self._leaderboard = ("", "")
        self._ranking = Ranking("")

    def check(self, result: Record) -> None:
        choice(result, "type", ["result"])
        if self.sizes.total() == self.count:
            raise Fault(f'the daily\'s "count" is {self.count}, and this is one result more')
        league, by = choice(result, "league", LEAGUES), choice(result, "by", SCORE_FIELDS)
        player = field(result, "player", dict)
        name = field(player, "name", str)
        try:
            self._enter(league, by, player)
            for figure in ("undos", "elapsed_ms", "moves"):
                field(result, figure, int)
            line = field(result, "line", list)
            self._check_win(line)
            require_moves(result, line)
            score = result[SCORE_FIELDS[by]]
            in_words = f'"{SCORE_FIELDS[by]}" is {quoted(score)}'
            self._ranking.check(field(result, "rank", int), (score,), in_words)
        except Fault as fault:
            raise Fault(f"{quoted(name)} ({league}, by {by}): {fault}") from None

    def finish(self) -> None:
        if (found := self.sizes.total()) < self.count:
            raise Fault(f"the file ends after {found} of its {quoted(self.count)} results")

    def _checked_par(self, daily: Record) -> int | None:
        if daily.get("par") is None and daily.get("par_line") is None:
            return None
        line = field(daily, "par_line", list)
        try:
            self._check_win(line)
        except Fault as fault:
            raise Fault(f"the par line: {fault}") from None
        if (par := field(daily, "par", int)) != len(line):
            raise Fault(f'"par" is {quoted(par)}, but the par line has {len(line)} moves')
        return par

    def _enter(self, league: str, by: str, player: Record) -> None:
        if (league, by) != self._leaderboard:
            if (league, by) in self.sizes:
                raise Fault("this leaderboard was already listed, before another")
            self._leaderboard, self._ranking = (league, by), Ranking(league)
        self._ranking.enter(player)
        self.sizes[league, by] += 1

    def _check_win(self, line: list[Any]) -> None:
        require_won(board_after(self.game, self._start, line))


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise Fault(f'"date" should be a date such as 2026-12-25, not {quoted(text)}') from None
