"""Moves as numbers, and views as arrays. Trained models depend on both, so they never change."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import repeat
from operator import index
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from faceup_engine.board import Board
from faceup_engine.cards import ACE, DECK, FACE_DOWN, KING, Card, Pile, card_at
from faceup_engine.game import Game
from faceup_engine.notation import DRAW, CardMove, Move
from faceup_engine.places import CELLS, COLUMNS, FOUNDATION

Array = NDArray[np.int8]

_CODES: dict[Card | None, int] = {card: code for code, card in enumerate((None, *DECK, FACE_DOWN))}
HIGHEST_CODE = _CODES[FACE_DOWN]
_BACKS = [bytes([HIGHEST_CODE] * count).ljust(len(DECK), b"\0") for count in range(len(DECK))]
_INT8 = np.dtype(np.int8)


class Encoding:
    def __init__(self, game: Game) -> None:
        targets = (FOUNDATION, *COLUMNS[: len(game.column_sizes)], *CELLS[: game.cells])
        self.moves: list[Move] = [CardMove(card, target) for card in DECK for target in targets]
        self.moves += [DRAW] if game.draw_count else []
        self.actions = {move: action for action, move in enumerate(self.moves)}
        self.game = game
        # At most twelve cards are built on the last one dealt.
        self._width = max(max(game.column_sizes) + KING - 1, game.stock_size)
        other_rows = 2 * bool(game.draw_count) + game.has_reserve + bool(game.cells)
        self.shape = (len(game.column_sizes) + 4 + other_rows, self._width)

    def move_of(self, action: SupportsIndex) -> Move:
        if not 0 <= (number := index(action)) < len(self.moves):
            raise ValueError(f"An action is from 0 to {len(self.moves) - 1}, not {action}")
        return self.moves[number]

    def mask(self, legal: Iterable[Move]) -> Array:
        mask = np.zeros(len(self.moves), _INT8)
        for move in legal:
            mask[self.actions[move]] = 1
        return mask

    def observation(self, board: Board) -> Array:
        """The same for a board and for its view. To make that view would take as long again."""
        tableau, foundations, stock, waste, cells, reserve, base, face_down = board
        width, hides = self._width, self.game.hides_cards
        rows = bytearray(_table(tableau, face_down, foundations, base, width))
        if self.game.draw_count:
            rows += _BACKS[len(stock)][:width] if hides else _row(stock, 0, width)
            rows += _row(waste, 0, width)
        if base:
            rows += _row(reserve, len(reserve[:-1]) if hides else 0, width)
        if cells:
            rows += _row(cells, 0, width)
        return np.ndarray(self.shape, _INT8, rows)


encoding_of = cache(Encoding)


# A move changes two piles at most, so nearly every row has been made before.
@lru_cache(maxsize=4096)
def _row(pile: tuple[Card | None, ...], face_down: int, width: int) -> bytes:
    faces = bytes(map(_CODES.__getitem__, pile[face_down:]))
    return (_BACKS[face_down][:face_down] + faces).ljust(width, b"\0")


@lru_cache(maxsize=256)
def _table(
    tableau: tuple[Pile, ...],
    face_down: tuple[int, ...],
    foundations: tuple[int, ...],
    base: int | None,
    width: int,
) -> bytes:
    columns = map(_row, tableau, face_down or repeat(0), repeat(width))
    return b"".join(columns) + _foundations(foundations, base or ACE, width)


@lru_cache(maxsize=1024)
def _foundations(heights: tuple[int, ...], base: int, width: int) -> bytes:
    return b"".join(
        _row(tuple(card_at(below + 1, suit, base) for below in range(height)), 0, width)
        for suit, height in enumerate(heights)
    )
