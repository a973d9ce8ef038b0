"""What every published file is checked for: its fields, deals, lines and ranks."""

import json
from collections.abc import Collection
from functools import lru_cache
from typing import Any, TypeVar

from faceup_engine.board import Board
from faceup_engine.dealing import BadSeed, clean_seed, deal
from faceup_engine.game import Game
from faceup_engine.notation import BadNotation, parse_move
from faceup_engine.refusals import IllegalMove
from faceup_engine.rules import play
from faceup_lab.terminal import as_text

T = TypeVar("T")
Record = dict[str, Any]

SCORE_FIELDS = {"time": "elapsed_ms", "moves": "moves"}
LEAGUES = ("humans", "bots")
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


def quoted(value: object) -> str:
    """As JSON, cut short, with no control characters."""
    try:
        text = json.dumps(value, ensure_ascii=False)
    except RecursionError:
        return "something nested too deeply to show"
    text = text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "..."
    return as_text(text)


def field(record: Record, name: str, kind: type[T]) -> T:
    if name not in record:
        raise Fault(f'"{name}" is missing')
    value = record[name]
    if type(value) is not kind or (isinstance(value, int) and value < 0):
        raise Fault(f'"{name}" should be {_KINDS[kind]}, not {quoted(value)}')
    return value


def choice(record: Record, name: str, choices: Collection[str]) -> str:
    if (value := field(record, name, str)) not in choices:
        listed = " or ".join(", ".join(map(quoted, choices)).rsplit(", ", 1))
        raise Fault(f'"{name}" should be {listed}, not {quoted(value)}')
    return value


def dealt_from(game: Game, record: Record) -> tuple[str, Board]:
    """The record's seed and the board that it deals, which must be the record's own."""
    try:
        seed = clean_seed(field(record, "seed", str))
    except BadSeed as error:
        raise Fault(str(error)) from None
    start = deal(game, seed)
    _check_layout(field(record, "deal", dict), start)
    return seed, start


def board_after(game: Game, board: Board, line: list[Any]) -> Board:
    for number, text in enumerate(line, 1):
        try:
            if not isinstance(text, str):
                raise BadNotation("a move is text")
            board, _ = play(game, board, _parse_move(text))
        except (BadNotation, IllegalMove) as error:
            raise Fault(f"move {number}, {quoted(text)}: {error}") from None
    return board


def require_won(board: Board) -> None:
    if not board.is_won:
        raise Fault(f"the line does not win: it ends with {board.cards_home} cards home")


def require_moves(record: Record, line: list[Any]) -> None:
    if (moves := field(record, "moves", int)) != len(line):
        raise Fault(f'"moves" is {quoted(moves)}, but the line has {len(line)}')


class Ranking:
    """One table, from its top. Equal scores share a rank, and the next one skips: 1, 2, 2, 4."""

    def __init__(self, league: str) -> None:
        self._league = league
        self._players = set[str]()
        self._rank = 0
        self._score: tuple[int, ...] = ()
        self._in_words = ""

    def enter(self, player: Record) -> None:
        if field(player, "bot", bool) and self._league == "humans":
            raise Fault("a bot is listed in the humans' league")
        if (player_id := field(player, "id", str)) in self._players:
            raise Fault("this player is on the leaderboard twice")
        self._players.add(player_id)

    def check(self, rank: int, score: tuple[int, ...], in_words: str) -> None:
        """For the player just entered. A lower score is better."""
        if score < self._score:
            raise Fault(f"out of order: {in_words}, which beats the row above: {self._in_words}")
        if score > self._score:
            self._rank, self._score, self._in_words = len(self._players), score, in_words
        if rank != self._rank:
            raise Fault(f'"rank" is {quoted(rank)}, but should be {self._rank}')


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
