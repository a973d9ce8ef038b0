"""Turns the search's placements into the engine's moves, leaving out needless ones."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from faceup_engine.board import Board
from faceup_engine.cards import Card
from faceup_engine.game import Game
from faceup_engine.notation import DRAW, CardMove, Move
from faceup_engine.places import FOUNDATION, Place
from faceup_engine.refusals import IllegalMove
from faceup_engine.rules import play
from faceup_solver.verdict import SolverFailed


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
    """The moves of a win, less each placement that only makes it longer."""
    length = _winning_length(game, board, placements)
    if length is None:
        raise SolverFailed("the solver's line does not win when the engine replays it")
    while True:
        line, kept, position = list[Move](), list[Placement](), board
        for index, placement in enumerate(placements):
            if _may_be_needless(position, placement, later := placements[index + 1 :]):
                rest = _winning_length(game, position, later)
                if rest is not None and len(line) + rest <= length:
                    length = len(line) + rest
                    continue
            kept.append(placement)
            position = _place(game, position, placement, line)
        if len(kept) == len(placements):
            return line
        placements = kept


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
            board = _place(game, board, placement, [])
        except (IllegalMove, _NoSuchPlace) as error:
            raise SolverFailed("the engine refuses a move of the solver's line") from error
        yield placement, board


def _may_be_needless(board: Board, placement: Placement, later: list[Placement]) -> bool:
    """Avoids most replays: a card must leave if the one beneath is wanted before it moves again."""
    card = placement.card
    beneath = next((pile[pile.index(card) - 1] for pile in board.tableau if card in pile[1:]), None)
    for other in later:
        if other.card == card:
            return True
        if other.shift_to or (other.card == beneath and other.onto not in (Spot.HOME, Spot.CELL)):
            break  # that placement may move this card too
        if beneath in (other.card, other.onto):
            return False
    return placement.onto is not Spot.HOME or any(other.card == card for other in later)


def _winning_length(game: Game, board: Board, placements: list[Placement]) -> int | None:
    line: list[Move] = []
    try:
        for placement in placements:
            board = _place(game, board, placement, line)
    except (IllegalMove, _NoSuchPlace):
        return None
    return len(line) if board.is_won else None


def _place(game: Game, board: Board, placement: Placement, line: list[Move]) -> Board:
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
