"""Assembles 52 faces, on a 100 by 140 grid, from the shapes in templates/pages/parts/art.html."""

import re
from functools import cache

from faceup_engine.cards import DECK, RANK, Card

RANK_NAMES = ["", "Ace", *map(str, range(2, 11)), "Jack", "Queen", "King"]
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

_LEFT, _CENTRE, _RIGHT = 26, 50, 74
_TOP, _MIDDLE, _BOTTOM = 56, 88, 120


def _pairs(*heights: float) -> list[tuple[float, float]]:
    return [(x, y) for y in heights for x in (_LEFT, _RIGHT)]


def _centred(*heights: float) -> list[tuple[float, float]]:
    return [(_CENTRE, y) for y in heights]


_FOUR_ROWS = _pairs(54, 76.7, 99.3, 122)
_PIPS = {
    1: _centred(_MIDDLE - 2),
    2: _centred(_TOP + 6, _BOTTOM - 6),
    3: _centred(_TOP, _MIDDLE, _BOTTOM),
    4: _pairs(_TOP + 4, _BOTTOM - 4),
    5: _pairs(_TOP + 2, _BOTTOM - 2) + _centred(_MIDDLE),
    6: _pairs(_TOP, _MIDDLE, _BOTTOM),
    7: _pairs(_TOP, _MIDDLE, _BOTTOM) + _centred(72),
    8: _pairs(_TOP, _MIDDLE, _BOTTOM) + _centred(72, 104),
    9: _FOUR_ROWS + _centred(_MIDDLE),
    10: _FOUR_ROWS + _centred(65.3, 110.7),
}
_PIP_SCALES = {1: 3, 2: 1.4, 3: 1.2, 4: 1.25, 5: 1.15, 6: 1.1, 7: 1.05, 8: 1.05, 9: 0.92, 10: 0.92}


def card_name(card: Card) -> str:
    return f"{RANK_NAMES[RANK[card]]} of {SUIT_NAMES[card[1]]}"


@cache
def faces() -> str:
    return "".join(_index(card) + _body(card) for card in DECK)


def parts_used_in(markup: str) -> str:
    """Only those parts of faces that it refers to."""
    used = dict.fromkeys(re.findall(r'href="#(index|body)-(..)"', markup))
    return "".join(_index(card) if part == "index" else _body(card) for part, card in used)


def _index(card: Card) -> str:
    rank = f'<use href="#rank-{card[0]}" x="9.5" y="7.5"/>'
    return f'<g id="index-{card}">{rank}{_pip(card, 79, 21.5, 1.36)}</g>'


def _body(card: Card) -> str:
    return f'<g id="body-{card}">{_picture(card)}</g>'


def _picture(card: Card) -> str:
    rank = RANK[card]
    if rank not in _PIPS:
        return f'<use href="#court-{card[0]}"/><g color="#fff">{_pip(card, 50, 124, 0.62)}</g>'
    scale = _PIP_SCALES[rank]
    return "".join(_pip(card, x, y, -scale if y > _MIDDLE else scale) for x, y in _PIPS[rank])


def _pip(card: Card, x: float, y: float, scale: float) -> str:
    return f'<use href="#suit-{card[1]}" transform="translate({x} {y}) scale({scale})"/>'
