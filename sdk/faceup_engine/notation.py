"""Moves as text: "7H-5", "7H-C2", "AS-F" and "draw", and the actions "undo" and "restart"."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Final, NamedTuple

from faceup_engine.cards import DECK, Card
from faceup_engine.places import CELLS, COLUMNS, FOUNDATION, Area, Place


class CardMove(NamedTuple):
    """`card` goes to a column, a cell or its foundation, with whatever lies on it."""

    card: Card
    target: Place

    def __str__(self) -> str:
        return f"{self.card}-{_LETTERS[self.target.area]}{self.target.number or ''}"


class Draw(StrEnum):
    DRAW = "draw"


DRAW: Final = Draw.DRAW
Move = CardMove | Draw


class Rewind(StrEnum):
    UNDO = "undo"
    RESTART = "restart"


Action = Move | Rewind


class BadNotation(ValueError):
    pass


_LETTERS = {Area.COLUMN: "", Area.CELL: "C", Area.FOUNDATION: "F"}
_WORDS: dict[str, Action] = {"DRAW": DRAW, "UNDO": Rewind.UNDO, "RESTART": Rewind.RESTART}
# Phone keyboards follow a suit symbol with a variation selector.
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
_MOVE = re.compile(r"(10|[A2-9TJQK]) ?([CDHS]) ?- ?(?:F|([1-9][0-9]?)|C ?([1-9]))")
_QUOTED_LENGTH = 24
_TARGETS = (FOUNDATION, *COLUMNS, *CELLS)
# A fast path: logs and most clients write moves in exactly these forms.
_AS_WRITTEN: dict[str, Action] = {
    str(action): action
    for action in (*_WORDS.values(), *(CardMove(card, to) for card in DECK for to in _TARGETS))
}


def parse_action(text: str) -> Action:
    return _parse(text, words="draw, undo or restart")


def _parse(text: str, words: str) -> Action:
    """`words` are those that an error suggests."""
    if text in _AS_WRITTEN:
        return _AS_WRITTEN[text]
    plain = " ".join(text.translate(_SUIT_SYMBOLS).split())
    if plain.isascii():
        plain = plain.upper()
    if plain in _WORDS:
        return _WORDS[plain]
    if match := _MOVE.fullmatch(plain):
        rank, suit, column, cell = match.groups()
        card = rank.replace("10", "T") + suit
        if column:
            return CardMove(card, Place.column(int(column)))
        return CardMove(card, Place.cell(int(cell)) if cell else FOUNDATION)
    quoted = text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "…"
    raise BadNotation(
        f"{quoted!r} is not a move: write a card and a column (7H-5), "
        f"a card and F for its foundation (AS-F), {words}"
    )


def goes_home(move: Move) -> bool:
    return isinstance(move, CardMove) and move.target == FOUNDATION


def parse_move(text: str) -> Move:
    action = _parse(text, words="or draw")
    if isinstance(action, Rewind):
        raise BadNotation(f"{action} is not a move, so it cannot be part of a line")
    return action


def parse_line(text: str) -> list[Move]:
    return [parse_move(word) for word in text.split()]


def format_line(line: Iterable[Move]) -> str:
    return " ".join(map(str, line))
