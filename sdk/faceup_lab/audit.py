"""Checks a final daily's published results against the rules, one record at a time."""

import datetime
import json
from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import Any, TypeVar

from faceup_engine.board import Board
from faceup_engine.dealing import BadSeed, clean_seed, deal
from faceup_engine.notation import BadNotation, parse_move
from faceup_engine.refusals import IllegalMove
from faceup_engine.rules import play
from faceup_engine.variants import GAMES

T = TypeVar("T")
Record = dict[str, Any]

_SCORE_FIELDS = {"time": "elapsed_ms", "moves": "moves"}
_LEAGUES = ("humans", "bots")
_KINDS = {
    str: "text",
    int: "a whole number from 0 up",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_QUOTED_LENGTH = 160

_parse_move = lru_cache(maxsize=2048)(parse_move)


class Fault(ValueError):
    """Whatever the message quotes from a record is escaped, so it is safe to print."""


class Audit:
    """Made from the daily's record, and then given each result in the order published."""

    def __init__(self, daily: Record) -> None:
        _choice(daily, "type", ["daily"])
        self.game = GAMES[_choice(daily, "game", list(GAMES))]
        self.date = _date(_field(daily, "date", str))
        self.seed = _seed(_field(daily, "seed", str))
        self._start = deal(self.game, self.seed)
        _check_layout(_field(daily, "deal", dict), self._start)
        self.par = self._checked_par(daily)
        self.count = _field(daily, "count", int)
        self.sizes = Counter[tuple[str, str]]()  # by league and metric
        self._leaderboard = ("", "")
        self._players = set[str]()
        self._rank = self._score = 0

    def check(self, result: Record) -> None:
        _choice(result, "type", ["result"])
        if self.sizes.total() == self.count:
            raise Fault(f'the daily\'s "count" is {self.count}, and this is one result more')
        league, by = _choice(result, "league", _LEAGUES), _choice(result, "by", _SCORE_FIELDS)
        player = _field(result, "player", dict)
        name = _field(player, "name", str)
        try:
            self._enter(league, by, player)
            for figure in ("undos", "elapsed_ms"):
                _field(result, figure, int)
            moves, line = _field(result, "moves", int), _field(result, "line", list)
            self._check_win(line)
            if moves != len(line):
                raise Fault(f'"moves" is {quoted(moves)}, but the line has {len(line)}')
            self._check_rank(_field(result, "rank", int), result[_SCORE_FIELDS[by]])
        except Fault as fault:
            raise Fault(f"{quoted(name)} ({league}, by {by}): {fault}") from None

    def finish(self) -> None:
        if (found := self.sizes.total()) < self.count:
            raise Fault(f"the file ends after {found} of its {quoted(self.count)} results")

    def _checked_par(self, daily: Record) -> int | None:
        if daily.get("par") is None and daily.get("par_line") is None:
            return None
        line = _field(daily, "par_line", list)
        try:
            self._check_win(line)
        except Fault as fault:
            raise Fault(f"the par line: {fault}") from None
        if (par := _field(daily, "par", int)) != len(line):
            raise Fault(f'"par" is {quoted(par)}, but the par line has {len(line)} moves')
        return par

    def _enter(self, league: str, by: str, player: Record) -> None:
        if (league, by) != self._leaderboard:
            if (league, by) in self.sizes:
                raise Fault("this leaderboard was already listed, before another")
            self._leaderboard, self._players = (league, by), set()
        if _field(player, "bot", bool) and league == "humans":
            raise Fault("a bot is listed in the humans' league")
        if (player_id := _field(player, "id", str)) in self._players:
            raise Fault("this player is on the leaderboard twice")
        self._players.add(player_id)
        self.sizes[league, by] += 1

    def _check_win(self, line: list[Any]) -> None:
        board = self._start
        for number, text in enumerate(line, 1):
            try:
                if not isinstance(text, str):
                    raise BadNotation("a move is text")
                board, _ = play(self.game, board, _parse_move(text))
            except (BadNotation, IllegalMove) as error:
                raise Fault(f"move {number}, {quoted(text)}: {error}") from None
        if not board.is_won:
            raise Fault(f"the line does not win: it ends with {board.cards_home} cards home")

    def _check_rank(self, rank: int, score: int) -> None:
        """Equal scores share a rank, and the next one skips: 1, 2, 2, 4."""
        position = self.sizes[self._leaderboard]
        if position > 1 and score < self._score:
            raise Fault(
                f'out of order: "{_SCORE_FIELDS[self._leaderboard[1]]}" is {quoted(score)}, '
                f"which beats the {quoted(self._score)} listed above it"
            )
        if position == 1 or score > self._score:
            self._rank, self._score = position, score
        if rank != self._rank:
            raise Fault(f'"rank" is {quoted(rank)}, but should be {self._rank}')


def quoted(value: object) -> str:
    """As JSON, cut short, with nothing in it that a terminal would obey."""
    try:
        text = json.dumps(value, ensure_ascii=False)
    except RecursionError:
        return "something nested too deeply to show"
    text = text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "..."
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _field(record: Record, name: str, kind: type[T]) -> T:
    if name not in record:
        raise Fault(f'"{name}" is missing')
    value = record[name]
    if type(value) is not kind or (isinstance(value, int) and value < 0):
        raise Fault(f'"{name}" should be {_KINDS[kind]}, not {quoted(value)}')
    return value


def _choice(record: Record, name: str, choices: Collection[str]) -> str:
    if (value := _field(record, name, str)) not in choices:
        raise Fault(f'"{name}" should be {" or ".join(map(quoted, choices))}, not {quoted(value)}')
    return value


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise Fault(f'"date" should be a date such as 2026-12-25, not {quoted(text)}') from None


def _seed(text: str) -> str:
    try:
        return clean_seed(text)
    except BadSeed as error:
        raise Fault(str(error)) from None


def _check_layout(given: Record, dealt: Board) -> None:
    for part, wanted in dealt.to_json().items():
        found = given.get(part)
        if found == wanted:
            continue
        if part == "tableau" and isinstance(found, list) and len(found) == len(dealt.tableau):
            index = next(i for i, cards in enumerate(dealt.tableau) if found[i] != list(cards))
            part, found, wanted = f"column {index + 1}", found[index], dealt.tableau[index]
        raise Fault(
            f"the deal is not the seed's: its {part} is {quoted(found)}, "
            f"and the seed gives {quoted(wanted)}"
        )
