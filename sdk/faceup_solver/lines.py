"""Turns the search's placements into the engine's moves, leaving out needless ones."""

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from faceup_engine.board import Board
from faceup_engine.cards import Card
from faceup_engine.game import Game
from faceup_engine.notation import DRAW, CardMove, Move
from faceup_engine.places import CELLS, COLUMNS, FOUNDATION, Place
from faceup_engine.refusals import IllegalMove
from faceup_engine.rules import play
from faceup_solver.encoding import (
    CELL,
    DECK_SIZE,
    GROUND,
    HOME,
    NOWHERE,
    TALON,
    cards_by_number,
    encode,
    encode_rules,
    numbers_by_card,
)
from faceup_solver.tidying import Replay, tidy
from faceup_solver.verdict import SolverFailed, check_win

_MOST_DRAWS = DECK_SIZE * 2 * (DECK_SIZE + 1)  # two passes for each card


class Spot(Enum):
    HOME = "home"
    GAP = "gap"
    CELL = "cell"


class Placement(NamedTuple):
    """Names no column and no draw, so it keeps its meaning when earlier ones are left out."""

    card: Card
    onto: Card | Spot
    shift_to: Card | None = None  # where the run on the card goes first


class _NoSuchPlace(Exception):
    pass


def tidy_line(game: Game, board: Board, placements: list[Placement]) -> list[Move]:
    """The moves of a win, less each placement that only makes it longer. The engine replays it."""
    numbers = _numbers(board.base)
    ends = [*(column[-1] if column else None for column in board.tableau), *board.cells]
    places, above = np.empty((2, NOWHERE), np.int64)
    replay = Replay(
        encode_rules(game),
        encode(board),
        np.array([numbers[end] for end in ends], np.int64),
        len(board.waste),
        places,
        above,
        np.empty(len(ends), np.int64),
        np.empty((2 * len(placements) + _MOST_DRAWS, 2), np.int64),
    )
    rows = np.fromiter(map(numbers.get, chain.from_iterable(placements)), np.int64).reshape(-1, 3)
    moves, length = _moves(game, board.base), max(tidy(replay, rows), 0)
    line = [moves[card][target] for card, target in replay.line[:length].tolist()]
    check_win(game, board, line)
    return line


@cache
def _numbers(base: int | None) -> dict[Card | Spot | None, int]:
    spots = [(Spot.HOME, HOME), (Spot.GAP, GROUND), (Spot.CELL, CELL), (None, NOWHERE)]
    return dict([*numbers_by_card(base).items(), *spots])


@cache
def _moves(game: Game, base: int | None) -> list[dict[int, Move]]:
    """By the two numbers of a row of `Replay.line`."""
    targets = dict(enumerate(COLUMNS[: len(game.column_sizes)] + CELLS)) | {HOME: FOUNDATION}
    return [
        {TALON: DRAW} | {number: CardMove(card, target) for number, target in targets.items()}
        for card in cards_by_number(base)
    ]


def seat_floating_cards(
    game: Game, board: Board, path: Iterable[tuple[Card, bool]]
) -> Iterator[tuple[Placement, Board]]:
    """Finds each card of the relaxed game's win a real place. Yields the board after it, too."""

    def bare_host(card: Card) -> Card | None:
        tops = (column[-1] for column in board.tableau if column)
        return next((top for top in tops if top in game.hosts[card]), None)

    for card, goes_home in path:
        if goes_home:
            covers = (pile[pile.index(card) + 1] for pile in board.tableau if card in pile[:-1])
            placement = Placement(card, Spot.HOME, next(map(bare_host, covers), None))
        else:
            placement = Placement(card, bare_host(card) or Spot.GAP)
        try:
            board = play_placement(game, board, placement, [])
        except (IllegalMove, _NoSuchPlace) as error:
            raise SolverFailed("the engine refuses a move of the solver's line") from error
        yield placement, board


def play_placement(game: Game, board: Board, placement: Placement, line: list[Move]) -> Board:
    """Plays a placement, unless the card is there already, and adds its moves to `line`."""
    card, onto, shift_to = placement

    def make(position: Board, move: Move) -> Board:
        line.append(move)
        return play(game, position, move)[0]

    if card in board.stock or card in board.waste:
        # The rest of this pass and one whole pass show every card that can be shown.
        for _ in range(2 * (len(board.stock) + len(board.waste)) + 1):
            if board.waste[-1:] == (card,):
                break
            board = make(board, DRAW)
    if onto is Spot.HOME:
        if board.steps_from_home(card) <= 0:
            return board
        if shift_to:
            for column in board.tableau:
                if card in column[:-1]:
                    cover = column[column.index(card) + 1]
                    board = make(board, CardMove(cover, _column_ending_in(board, (shift_to,))))
        return make(board, CardMove(card, FOUNDATION))
    if onto is Spot.CELL:
        return board if card in board.cells else make(board, CardMove(card, _free_cell(board)))
    if isinstance(onto, Spot):
        return make(board, CardMove(card, _column_ending_in(board, ())))
    for column in board.tableau:
        if card in column[1:] and column[column.index(card) - 1] == onto:
            return board
    return make(board, CardMove(card, _column_ending_in(board, (onto,))))


def _column_ending_in(board: Board, top: tuple[Card, ...]) -> Place:
    for number, column in enumerate(board.tableau, 1):
        if column[-1:] == top:
            return Place.column(number)
    raise _NoSuchPlace


def _free_cell(board: Board) -> Place:
    if None not in board.cells:
        raise _NoSuchPlace
    return Place.cell(board.cells.index(None) + 1)
