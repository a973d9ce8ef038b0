"""Reads starting layouts that people paste or save: board text, and Solvitaire's JSON."""

import codecs
import hashlib
import json
import re
import unicodedata
from itertools import permutations
from typing import NamedTuple

from games.engine.board import Board
from games.engine.cards import DECK, KING, RANK, SUITS, Card, Pile
from games.engine.game import Game

MAX_BYTES = 16 * 1024

_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS")
_LINE_BREAK = re.compile(r"\r\n|[\r\n\u2028\u2029\x85]")
_WORD = re.compile(r"""[^\s,;|<>"'“”‘’]+""")  # noqa: RUF001
_CARD = re.compile(r"(10|[A2-9TJQK])([CDHS])")
_LABEL = re.compile(r"""[\s"']*(TALON|STOCK|WASTE|FOUNDATIONS?|FOUNDS|FREECELLS|FC)\s*:""")
_CODE_FENCE = re.compile(r"```(?:json|text)?")  # as in a layout copied from a chat
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")  # as in one saved from a terminal
_EMPTY_PLACE = re.compile(r"-+|[CDHS]-0")
_QUOTED_LENGTH = 24


class BadLayout(ValueError):
    """The message names the cause, and starts with the `line` where there is one."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {message}" if line else message)
        self.line = line


class _Row(NamedTuple):
    name: str
    cards: Pile
    line: int | None


def decode_layout(data: bytes) -> str:
    _check_size(len(data))
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise BadLayout("the file is not text in UTF-8 or UTF-16: save it as UTF-8")
    return text


def parse_layout(game: Game, text: str) -> Board:
    _check_size(len(text))
    _check_size(len(text.encode(errors="replace")))
    # Byte-order marks, zero-width spaces and the selectors that follow a phone's suit symbols.
    text = "".join(char for char in text if unicodedata.category(char) not in ("Cf", "Mn"))
    text = _CODE_FENCE.sub("", _COLOUR.sub("", text))
    if text.count("\0") > len(text) // 3:
        raise BadLayout("this looks like UTF-16 that was read as UTF-8: save the file as UTF-8")
    is_json = re.match(r'\s*\{|.*"tableau piles"', text, re.DOTALL)
    columns, stock = _read_json(text) if is_json else _read_text(text)
    _check_layout(game, columns, stock)
    return Board(tuple(column.cards for column in columns), stock=stock.cards if stock else ())


def to_solvitaire_json(board: Board) -> str:
    """A starting layout. Solvitaire draws from the end of the stock, and writes tens as 10."""

    def spelt(pile: Pile) -> list[str]:
        return [card.replace("T", "10") for card in pile]

    stock = {"stock": spelt(board.stock[::-1])} if board.stock else {}
    return json.dumps({"tableau piles": [spelt(column) for column in board.tableau], **stock})


def fingerprint(game: Game, board: Board) -> str:
    """The same for boards that differ only in the order of the columns and the suits' names."""

    def spelt(suits: tuple[str, ...]) -> str:
        renaming = str.maketrans(SUITS, "".join(suits))
        columns = sorted("".join(column).translate(renaming) for column in board.tableau)
        talon = ["".join(pile).translate(renaming) for pile in (board.stock, board.waste)]
        # The foundations follow: they hold whatever is not named.
        return "/".join([game.slug, *talon, *columns])

    return hashlib.sha256(min(map(spelt, permutations(SUITS))).encode()).hexdigest()


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadLayout(f"a layout takes at most {MAX_BYTES // 1024} KiB, and this is larger")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_SUIT_SYMBOLS).upper()


def _card(word: object, line: int | None) -> Card:
    if isinstance(word, str) and (match := _CARD.fullmatch(_plain(word).strip())):
        return match[1].replace("10", "T") + match[2]
    shown = word if isinstance(word, str) else json.dumps(word)
    quoted = shown if len(shown) <= _QUOTED_LENGTH else shown[:_QUOTED_LENGTH] + "…"
    raise BadLayout(f"{quoted!r} is not a card: write a rank and a suit, such as 7H or TD", line)


def _read_text(text: str) -> tuple[list[_Row], _Row | None]:
    columns: list[_Row] = []
    stock = None
    for number, raw in enumerate(_LINE_BREAK.split(text), 1):
        line = _plain(raw).strip()
        label = _LABEL.match(line)
        words = _WORD.findall(line[label.end() :] if label else line.removeprefix(":"))
        if line.startswith("#") or not (words or label):
            continue
        if not label:
            if columns or stock or not _is_title(words):
                cards = tuple(_card(word, number) for word in words)
                columns.append(_Row(f"column {len(columns) + 1}", cards, number))
        elif label[1] not in ("TALON", "STOCK"):
            if not all(map(_EMPTY_PLACE.fullmatch, words)):
                raise BadLayout(f"{label[1].title()} must be empty in a starting layout", number)
        elif stock:
            raise BadLayout(f"the talon was already given on line {stock.line}", number)
        else:
            stock = _Row("the talon", tuple(_card(word, number) for word in words), number)
    return columns, stock


def _is_title(words: list[str]) -> bool:
    """A title may mention a card, and a column may hold a slip, so the majority decides."""
    cardlike = sum(
        len(word) <= 3 and bool(re.fullmatch(r"(1[01]?|[A0-9TJQK])[A-Z]", word)) for word in words
    )
    return 2 * cardlike < len(words) or not any(map(_CARD.fullmatch, words))


def _read_json(text: str) -> tuple[list[_Row], _Row | None]:
    try:
        # Blanking out a title, rather than cutting it, keeps the lines' numbers.
        start = max(text.find("{"), 0)
        data = json.loads(re.sub(r"[^\n]", " ", text[:start]) + text[start:])
    except json.JSONDecodeError as error:
        raise BadLayout(f"this is not valid JSON: {error.msg}", error.lineno) from error
    except (RecursionError, ValueError) as error:
        raise BadLayout("this JSON is nested too deeply, or has too long a number") from error
    piles = data.get("tableau piles") if isinstance(data, dict) else None
    if not isinstance(piles, list):
        raise BadLayout('a JSON layout needs "tableau piles": a list of columns')
    for key in ("waste", "foundations", "cells", "reserve"):
        places = data.get(key) or []
        if not isinstance(places, list) or any(places):
            raise BadLayout(f'"{key}" must be empty in a starting layout', _line_of(text, key))

    def row(name: str, pile: object, line: int | None) -> _Row:
        if not isinstance(pile, list) or any(isinstance(word, list | dict) for word in pile):
            raise BadLayout(f"{name} must be a list of cards", line)
        return _Row(name, tuple(_card(word, line) for word in pile), line)

    lines = _column_lines(text)
    columns = [
        row(f"column {index + 1}", pile, lines[index] if len(lines) >= len(piles) else None)
        for index, pile in enumerate(piles)
    ]
    if data.get("stock") is None:
        return columns, None
    stock = row("the stock", data["stock"], _line_of(text, "stock"))
    return columns, stock._replace(cards=stock.cards[::-1])


def _line_of(text: str, key: str) -> int | None:
    place = text.find(f'"{key}"')
    return text.count("\n", 0, place) + 1 if place >= 0 else None


def _column_lines(text: str) -> list[int]:
    """The line of each bracket after the one that opens the list of columns."""
    brackets = re.compile(r"\[").finditer(text, max(text.find('"tableau piles"'), 0))
    return [text.count("\n", 0, bracket.start()) + 1 for bracket in brackets][1:]


def _check_layout(game: Game, columns: list[_Row], stock: _Row | None) -> None:
    if not columns:
        raise BadLayout("no columns were found: write one column a line, bottom card first")
    rows = [stock, *columns] if stock else columns
    given = {card for row in rows for card in row.cards}
    missing = [card for card in DECK if card not in given]
    lacking = f"; missing: {' '.join(missing)}" if 0 < len(missing) <= KING else ""

    stock_size, wanted = len(DECK) - sum(game.column_sizes), len(game.column_sizes)
    if stock and stock.cards and not stock_size:
        raise BadLayout(f"{game.name} has no stock: is this another game's layout?", stock.line)
    if stock_size and not stock:
        raise BadLayout(f"{game.name} needs its stock: a line 'Talon:' with {stock_size} cards")
    if len(columns) != wanted:
        raise BadLayout(
            f"{game.name} has {wanted} columns, and this has {len(columns)}{lacking}",
            columns[min(wanted, len(columns) - 1)].line,
        )

    first_seen: dict[Card, _Row] = {}
    for row in rows:
        for card in row.cards:
            if first := first_seen.get(card):
                place = f"{first.name}, line {first.line}" if first.line else first.name
                raise BadLayout(f"{card} appears twice (first in {place}){lacking}", row.line)
            first_seen[card] = row
    sizes = (stock_size, *game.column_sizes) if stock else game.column_sizes
    for row, size in zip(rows, sizes, strict=True):
        if len(row.cards) != size:
            cards = "1 card" if size == 1 else f"{size} cards"
            raise BadLayout(
                f"{row.name} needs {cards}, and has {len(row.cards)}{lacking}", row.line
            )
    for column in columns if game.kings_to_bottom else ():
        for beneath, card in zip(column.cards, column.cards[1:], strict=False):
            if RANK[card] == KING and RANK[beneath] != KING:
                raise BadLayout(
                    f"{card} must be at the bottom of {column.name}: list it before {beneath}",
                    column.line,
                )
