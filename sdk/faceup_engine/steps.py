"""What a move did. Steps are applied and undone here unchecked; `rules` checks them."""

from dataclasses import dataclass
from typing import NamedTuple, TypeVar, assert_never

from faceup_engine.board import Board
from faceup_engine.cards import SUIT, Card, Pile
from faceup_engine.places import RESERVE, Area, Place

T = TypeVar("T")


class Carried(NamedTuple):
    """The card went across, with whatever lay on it."""

    card: Card
    source: Place
    target: Place
    turned_up: bool = False  # the card that it uncovered in its column
    refilled: bool = False  # the column that it left empty, from the reserve


class Drew(NamedTuple):
    cards: int


@dataclass(frozen=True)
class Redealt:
    """The waste was turned back into the stock."""


Step = Carried | Drew | Redealt


def do(board: Board, step: Step) -> Board:
    if isinstance(step, Carried):
        board = _carry(board, step.card, step.source, step.target)
        if step.refilled:
            board = _carry(board, board.reserve[-1], RESERVE, step.source)
        return _with_face_down(board, step.source, -1) if step.turned_up else board
    if isinstance(step, Drew):
        drawn, stock = board.stock[: step.cards], board.stock[step.cards :]
        return _with_talon(board, stock, board.waste + drawn)
    if isinstance(step, Redealt):
        return _with_talon(board, stock=board.waste, waste=())
    assert_never(step)


def take_back(board: Board, step: Step) -> Board:
    """The position before `step`, which must be the one that led to `board`."""
    if isinstance(step, Carried):
        if step.turned_up:
            board = _with_face_down(board, step.source, +1)
        if step.refilled:
            board = _carry(board, board.tableau[step.source.number - 1][0], step.source, RESERVE)
        return _carry(board, step.card, step.target, step.source)
    if isinstance(step, Drew):
        waste, drawn = board.waste[: -step.cards], board.waste[-step.cards :]
        return _with_talon(board, drawn + board.stock, waste)
    if isinstance(step, Redealt):
        return _with_talon(board, stock=(), waste=board.stock)
    assert_never(step)


def _with_talon(board: Board, stock: Pile, waste: Pile) -> Board:
    """Quicker than `_replace`."""
    tableau, foundations, _, _, cells, reserve, base, face_down = board
    return Board(tableau, foundations, stock, waste, cells, reserve, base, face_down)


def _with_face_down(board: Board, column: Place, more: int) -> Board:
    index = column.number - 1
    return board._replace(face_down=_with(board.face_down, index, board.face_down[index] + more))


def _carry(board: Board, card: Card, source: Place, target: Place) -> Board:
    columns, foundations, stock, waste, cells, reserve, base, face_down = board
    tableau = list(columns)
    carried: Pile = (card,)
    match source.area:
        case Area.COLUMN:
            column = tableau[source.number - 1]
            depth = column.index(card)
            tableau[source.number - 1], carried = column[:depth], column[depth:]
        case Area.FOUNDATION:
            foundations = _with(foundations, SUIT[card], foundations[SUIT[card]] - 1)
        case Area.WASTE:
            waste = waste[:-1]
        case Area.CELL:
            cells = _with(cells, source.number - 1, None)
        case Area.RESERVE:
            reserve = reserve[:-1]
        case unknown:
            assert_never(unknown)
    match target.area:
        case Area.COLUMN:
            tableau[target.number - 1] += carried
        case Area.FOUNDATION:
            foundations = _with(foundations, SUIT[card], foundations[SUIT[card]] + 1)
        case Area.WASTE:
            waste += carried
        case Area.CELL:
            cells = _with(cells, target.number - 1, card)
        case Area.RESERVE:
            reserve += carried
        case unknown:
            assert_never(unknown)
    return Board(tuple(tableau), foundations, stock, waste, cells, reserve, base, face_down)


def _with(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    changed = list(values)
    changed[index] = value
    return tuple(changed)
