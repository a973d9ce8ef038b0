"""Deals and the logs of games on them. Every log replays, so a rebuild finds nothing wrong."""

from functools import cache
from typing import NamedTuple

from faceup_engine.board import BoardJson
from faceup_engine.dealing import deal
from faceup_engine.notation import format_line, parse_line
from faceup_engine.rules import play
from faceup_engine.step_codes import code_of
from faceup_engine.variants import GAMES
from tests.support import stock

_ENDING = 2
_UNDOS = 50


class Log(NamedTuple):
    rows: list[tuple[int, str, int | None, int]]  # version, action, origin, previous
    totals: dict[str, object]  # the attempt's columns


class Cards(NamedTuple):
    board: BoardJson
    solution: str
    won: Log
    won_at_length: Log  # as long as a whole game, even on an ending
    given_up: Log


@cache
def whole_deals(game: str) -> list[Cards]:
    return [_cards(row, last=None) for row in stock.rows() if row["game"] == game][:8]


@cache
def ending(game: str) -> Cards:
    """A deal that starts two moves from the win, so that its games take little room."""
    return _cards(next(row for row in stock.rows() if row["game"] == game), last=_ENDING)


def _cards(row: dict[str, str], last: int | None) -> Cards:
    rules, line = GAMES[row["game"]], parse_line(row["line"])
    boards, steps = [deal(rules, row["seed"])], []
    for move in line:
        board, step = play(rules, boards[-1], move)
        boards.append(board)
        steps.append((str(move), code_of(step)))
    if last:
        line, steps, boards = line[-last:], steps[-last:], boards[-last - 1 :]

    def log(moves: int, undos: int = 0) -> Log:
        rows, head = [], 0
        for action, origin in [steps[0], ("undo", None)] * undos + steps[:moves]:
            rows.append((len(rows) + 1, action, origin, head))
            head = 0 if action == "undo" else len(rows)
        totals = {"version": len(rows), "head": head, "moves": moves, "undos": undos}
        return Log(rows, {**totals, "board": boards[moves].to_json()})

    at_length = log(len(line), _UNDOS if last else 0)
    return Cards(
        boards[0].to_json(), format_line(line), log(len(line)), at_length, log(len(line) // 2)
    )
