"""Reads starting layouts: board text, Solvitaire's JSON and Klondike-Solver's digits."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from faceup_engine.board import Board
from faceup_engine.cards import DECK, FACE_DOWN, RANKS, Card, Pile
from faceup_engine.dealing import MAX_SEED_LENGTH
from faceup_engine.game import Game
from faceup_engine.layout_checks import BadLayout, Layout, Row, checked_board

MAX_BYTES = 16 * 1024

_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS")
_LINE_BREAK = re.compile(r"\r\n|[\r\n\u2028\u2029\x85]")
_WORD = re.compile(r"""[^\s,;|<>"'“”‘’]+""")  # noqa: RUF001
_CARD = re.compile(r"(1[0-3]|[A1-9TJQK])([CDHS])")
_RANK_BY_NUMBER = {str(number): rank for number, rank in enumerate(RANKS, 1)}
_LABEL = re.compile(r"""[\s"':]*(TALON|STOCK|WASTE|RESERVE|FOUNDATIONS?|FOUNDS|FREECELLS|FC)\s*:""")
_CODE_FENCE = re.compile(r"```(?:json|text)?")  # as in a layout copied from a chat
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")  # as in one saved from a terminal
_EMPTY_PLACE = re.compile(r"-+|[CDHS]-0")
_QUOTED_LENGTH = 24
_DATA_WORD = re.compile(r"[0-9]+|((1[0-3]|[A1-9TJQK])[CDHS])+|([CDHS](1[0-3]|[A1-9TJQK]))+")
_MAX_DATA_IN_TITLES = MAX_SEED_LENGTH + 12  # a seed and a date; a deck takes 94 or more
_NUMBERED_GAME = re.compile(r"GAME:\s*[0-9]+")
# Klondike-Solver writes a card as two digits of rank and one of suit.
_CARD_BY_DIGITS = {
    f"{rank_number:02}{suit_number}": rank + suit
    for rank_number, rank in enumerate(RANKS, 1)
    for suit_number, suit in enumerate("CDHS", 1)
}


class Layouts(NamedTuple):
    boards: list[Board]
    titles: dict[int, str]  # the lines that were skipped, by number


def parse_layout(game: Game, text: str) -> Board:
    first, *others = parse_layouts(game, text).boards
    if others:
        raise BadLayout(f"this holds {1 + len(others)} deals: give one at a time")
    return first


def parse_layouts(game: Game, text: str) -> Layouts:
    check_size(len(text))
    check_size(len(text.encode(errors="replace")))
    # Byte-order marks, zero-width spaces and the selectors that follow a phone's suit symbols.
    text = "".join(char for char in text if unicodedata.category(char) not in ("Cf", "Mn"))
    text = _CODE_FENCE.sub("", _COLOUR.sub("", text))
    if text.count("\0") > len(text) // 3:
        raise BadLayout("this looks like UTF-16 that was read as UTF-8: save the file as UTF-8")
    is_json = re.match(r'\s*\{|.*"tableau piles"', text, re.DOTALL)
    json_start = max(text.find("{"), 0) if is_json else len(text)
    titles: dict[int, str] = {}
    layouts = list(_read_text(game, text[:json_start], titles))
    if is_json:
        layouts += _read_json(text, json_start)
    _check_titles(titles, len(layouts))
    boards: list[Board] = []
    for layout in layouts or [Layout([], None)]:
        try:
            boards.append(checked_board(game, layout))
        except BadLayout as error:
            if not boards:
                raise
            raise BadLayout(f"in deal {len(boards) + 1}, {error.problem}", error.line) from None
    return Layouts(boards, titles)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadLayout(f"a layout takes at most {MAX_BYTES // 1024} KiB, and this is larger")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_SUIT_SYMBOLS).upper()


def _card(word: object, line: int | None) -> Card:
    if isinstance(word, str) and (match := _CARD.fullmatch(_plain(word).strip())):
        return _RANK_BY_NUMBER.get(match[1], match[1]) + match[2]
    if word == FACE_DOWN:
        raise BadLayout("a layout must name its face-down cards too, and this has ??", line)
    shown = word if isinstance(word, str) else json.dumps(word)
    quoted = shown if len(shown) <= _QUOTED_LENGTH else shown[:_QUOTED_LENGTH] + "…"
    raise BadLayout(f"{quoted!r} is not a card: write a rank and a suit, such as 7H or TD", line)


def _read_text(game: Game, text: str, titles: dict[int, str]) -> Iterator[Layout]:
    """Adds the lines that it skips to `titles`."""
    columns: list[Row] = []
    stock = home = reserve = None
    for number, raw in enumerate(_LINE_BREAK.split(text), 1):
        line = _plain(raw).strip()
        label = _LABEL.match(line)
        words = _WORD.findall(line[label.end() :] if label else line.removeprefix(":"))
        if line.startswith("#") or not (words or label):
            continue
        digits = "".join(words)
        is_deck = not label and digits.isdecimal() and len(digits) > _MAX_DATA_IN_TITLES
        is_talon = label is not None and label[1] in ("TALON", "STOCK")
        is_next_talon = is_talon and columns and stock and len(words) == len(stock.cards)
        is_home = label is not None and label[1].startswith("FOUND")
        is_reserve = label is not None and label[1] == "RESERVE"
        # A labelled pile may come after its deal's columns, unless that deal has one already.
        starts_a_deal = not label or (is_home and home) or (is_reserve and reserve)
        is_next = starts_a_deal and _is_complete(game, Layout(columns, stock, home, reserve))
        if (is_deck and (columns or stock)) or is_next_talon or is_next:
            yield Layout(_transposed_if_rows(game, columns), stock, home, reserve)
            columns, stock, home, reserve = [], None, None, None

        if is_deck:
            yield _read_digits(game, digits, number)
        elif is_talon:
            if stock:
                raise BadLayout(f"the talon was already given on line {stock.line}", number)
            stock = Row("the talon", tuple(_card(word, number) for word in words), number)
        elif is_home:
            if home and home.cards:
                raise BadLayout(f"the foundations were already given on line {home.line}", number)
            tops = ("".join(w.split("-")[::-1]) for w in words if not _EMPTY_PLACE.fullmatch(w))
            home = Row("the foundations", tuple(_card(top, number) for top in tops), number)
        elif is_reserve:
            if reserve:
                raise BadLayout(f"the reserve was already given on line {reserve.line}", number)
            reserve = Row("the reserve", tuple(_card(word, number) for word in words), number)
        elif label:
            if not all(map(_EMPTY_PLACE.fullmatch, words)):
                raise BadLayout(f"{label[1].title()} must be empty in a starting layout", number)
        elif not (columns or stock) and _is_title(words):
            titles[number] = line
        else:
            cards = tuple(_card(word, number) for word in words)
            columns.append(Row(f"column {len(columns) + 1}", cards, number))
    if columns or stock:
        yield Layout(_transposed_if_rows(game, columns), stock, home, reserve)


def _is_complete(game: Game, layout: Layout) -> bool:
    cards = sum(len(column.cards) for column in layout.columns)
    has_stock = layout.stock is not None or not game.stock_size
    has_reserve = layout.reserve is not None or not game.has_reserve
    return has_stock and has_reserve and cards >= sum(game.column_sizes)


def _transposed_if_rows(game: Game, lines: list[Row]) -> list[Row]:
    """Players may write rows, not columns. The number of lines shows which they wrote."""
    sizes = game.column_sizes
    rows = [[index for index, size in enumerate(sizes) if size > row] for row in range(max(sizes))]
    if len(rows) == len(sizes) or [len(line.cards) for line in lines] != [*map(len, rows)]:
        return lines
    columns: list[Pile] = [()] * len(sizes)
    for row, line in zip(rows, lines, strict=True):
        for index, card in zip(row, line.cards, strict=True):
            columns[index] += (card,)
    return [Row(f"column {number}", cards, None) for number, cards in enumerate(columns, 1)]


def _read_digits(game: Game, digits: str, line: int) -> Layout:
    """The deck in dealing order: the columns row by row, and then the stock as it is drawn."""
    if game.column_sizes != tuple(range(1, 8)):
        raise BadLayout(f"this looks like a Klondike-Solver deal, and not {game.name}", line)
    if len(digits) != 3 * len(DECK):
        raise BadLayout(f"a Klondike-Solver deal has 156 digits, and this has {len(digits)}", line)
    try:
        deck = iter([_CARD_BY_DIGITS[code] for code in re.findall("...", digits)])
    except KeyError as error:
        problem = f"{error} is not a Klondike-Solver card: a rank 01 to 13, and a suit 1 to 4"
        raise BadLayout(problem, line) from None
    rows = [{column: next(deck) for column in range(first, 7)} for first in range(7)]
    columns = [
        Row(f"column {column + 1}", tuple(row[column] for row in rows[: column + 1]), line)
        for column in range(7)
    ]
    return Layout(columns, Row("the stock", tuple(deck), line))


def _check_titles(titles: dict[int, str], deals: int) -> None:
    """A deal in a form that is not read must not be taken for a title."""
    numbered = [number for number, title in titles.items() if _NUMBERED_GAME.fullmatch(title)]
    if numbered and (len(numbered), deals) != (1, 1):  # a lone number may be a lone deal's title
        raise BadLayout(
            "Klondike-Solver's game numbers are not read: give the deal's cards, "
            "or start the line with # if it is a title",
            numbered[0],
        )
    data: dict[int, int] = {}
    for number, title in titles.items():
        words = re.findall(r"[^\W_]+", title)
        size = sum(len(word) for word in words if _DATA_WORD.fullmatch(word))
        if 2 * size > sum(map(len, words)):
            data[number] = size
    if sum(data.values()) > _MAX_DATA_IN_TITLES:
        raise BadLayout(
            "this looks like a deal in a form that is not read: write one column a line, "
            "as in 7H TD, or start the line with # if it is a title",
            max(data, key=data.__getitem__),
        )


def _is_title(words: list[str]) -> bool:
    """A title may mention a card, and a column may hold a typo, so the majority decides."""
    cardlike = sum(
        len(word) <= 3 and bool(re.fullmatch(r"(1[0-3]|[A0-9TJQK])[A-Z]", word)) for word in words
    )
    return 2 * cardlike < len(words) or not any(map(_CARD.fullmatch, words))


def _read_json(text: str, start: int) -> Iterator[Layout]:
    """One object, or several in a row or in a list."""
    while rest := text[start:].lstrip(" \t\r\n,]"):
        # Blanking out what came before, rather than cutting it, keeps the lines' numbers.
        text = re.sub(r"[^\n]", " ", text[: -len(rest)]) + rest
        data, start = _next_json(text)
        yield _json_layout(data, text[:start])


def _next_json(text: str) -> tuple[object, int]:
    try:
        return json.JSONDecoder().raw_decode(text, len(text) - len(text.lstrip()))
    except json.JSONDecodeError as error:
        raise BadLayout(f"this is not valid JSON: {error.msg}", error.lineno) from error
    except (RecursionError, ValueError) as error:
        raise BadLayout("this JSON is nested too deeply, or has too long a number") from error


def _json_layout(data: object, text: str) -> Layout:
    if not (isinstance(data, dict) and isinstance(piles := data.get("tableau piles"), list)):
        raise BadLayout('a JSON layout needs "tableau piles": a list of columns')
    for key in ("waste", "cells"):
        places = data.get(key) or []
        if not isinstance(places, list) or any(places):
            raise BadLayout(f'"{key}" must be empty in a starting layout', _line_of(text, key))

    def row(name: str, pile: object, line: int | None) -> Row:
        if not isinstance(pile, list) or any(isinstance(word, list | dict) for word in pile):
            raise BadLayout(f"{name} must be a list of cards", line)
        return Row(name, tuple(_card(word, line) for word in pile), line)

    lines = _column_lines(text)
    columns = [
        row(f"column {index + 1}", pile, lines[index] if len(lines) >= len(piles) else None)
        for index, pile in enumerate(piles)
    ]
    at_home = data.get("foundations") or []
    if isinstance(at_home, list):  # Solvitaire lists either the top cards or whole piles
        at_home = [each[-1] if isinstance(each, list) else each for each in at_home if each]
    home = row("the foundations", at_home, _line_of(text, "foundations"))
    reserve = row("the reserve", data.get("reserve") or [], _line_of(text, "reserve"))
    if data.get("stock") is None:
        return Layout(columns, None, home, reserve)
    stock = row("the stock", data["stock"], _line_of(text, "stock"))
    return Layout(columns, stock._replace(cards=stock.cards[::-1]), home, reserve)


def _line_of(text: str, key: str) -> int | None:
    place = text.find(f'"{key}"')
    return text.count("\n", 0, place) + 1 if place >= 0 else None


def _column_lines(text: str) -> list[int]:
    """The line of each bracket after the one that opens the list of columns."""
    brackets = re.compile(r"\[").finditer(text, max(text.find('"tableau piles"'), 0))
    return [text.count("\n", 0, bracket.start()) + 1 for bracket in brackets][1:]
