"""An observation as an RGB picture: a row of cards for each pile, of one size for a whole game."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from faceup_engine.cards import DECK, IS_RED, RANKS, SUITS, Card
from faceup_gym.encoding import Array

Picture = NDArray[np.uint8]

_FELT, _PAPER, _BACK = (22, 101, 52), (255, 255, 255), (30, 64, 175)
_RED, _BLACK = (200, 20, 20), (0, 0, 0)
_SCALE = 2
# The ranks from Ace to King, and then clubs, diamonds, hearts and spades.
_FONT = """
.###. ####. ####. #..#. ##### .###. ##### .###. .###. #.### ..### .###. #...# ..#.. ..#.. .#.#. ..#..
#...# ....# ....# #..#. #.... #.... ....# #...# #...# #.#.# ...#. #...# #..#. .###. .###. ##### .###.
##### .###. .###. ##### ####. ####. ...#. .###. .#### #.#.# ...#. #...# ###.. #.#.# ##### ##### #####
#...# #.... ....# ...#. ....# #...# ..#.. #...# ....# #.#.# #..#. #..#. #..#. ##### .###. .###. #####
#...# ##### ####. ...#. ####. .###. ..#.. .###. .###. #.### .##.. .##.# #...# ..#.. ..#.. ..#.. ..#..
"""  # noqa: E501


def as_picture(observation: Array) -> Picture:
    return np.vstack([np.hstack(_tiles()[pile]) for pile in observation])


@cache
def _tiles() -> Picture:
    """By an observation's values: no card, each card of the deck, and a card's back."""
    tiles = np.array([_tile(_FELT), *map(_face, DECK), _tile(_BACK)])
    return tiles.repeat(_SCALE, axis=1).repeat(_SCALE, axis=2)


def _tile(colour: tuple[int, int, int]) -> Picture:
    tile = np.full((11, 15, 3), _FELT, np.uint8)
    tile[1:-1, 1:-1] = colour
    return tile


def _face(card: Card) -> Picture:
    rank, suit = map((RANKS + SUITS).index, card)
    rows = (f"{row[rank]}.{row[suit]}" for row in map(str.split, _FONT.strip().splitlines()))
    tile = _tile(_PAPER)
    tile[3:8, 2:13][np.array([*map(list, rows)]) == "#"] = _RED if IS_RED[card] else _BLACK
    return tile
