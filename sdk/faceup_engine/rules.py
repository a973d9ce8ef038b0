"""Plays a move, or says why it is not legal. It never looks at a face-down card."""

from collections.abc import Iterable
from functools import cache
from typing import assert_never

from faceup_engine.board import Board
from faceup_engine.cards import ACE, FACE_DOWN, RANK, SUIT, Card, Pile
from faceup_engine.game import Build, Game, Gap, Passes, hosts_under
from faceup_engine.move_generation import card_moves, longest_run, room_for_run
from faceup_engine.notation import DRAW, CardMove, Move, parse_move
from faceup_engine.places import COLUMNS, FOUNDATION, RESERVE, WASTE, Area, Place
from faceup_engine.refusals import IllegalMove, Reason
from faceup_engine.steps import Carried, Drew, Redealt, Step, do

_WHY_NOT_ON_GAP = {Gap.NOTHING: Reason.GAP_STAYS_EMPTY, Gap.KING: Reason.GAP_NEEDS_KING}
_WHY_NOT_ON_SUIT = {
    Build.ALTERNATE_COLOURS: Reason.NEEDS_OTHER_COLOUR,
    Build.SAME_COLOUR: Reason.NEEDS_SAME_COLOUR,
    Build.OTHER_SUIT: Reason.NEEDS_OTHER_SUIT,
    Build.SAME_SUIT: Reason.NEEDS_SAME_SUIT,
}


def legal_moves(game: Game, board: Board) -> list[Move]:
    """Foundation moves first, then the other cards' moves, then the draw.

    On a view, a card that play has uncovered is still unknown: it cannot move, or be built on.
    """
    if board.is_won:
        return []
    moves: list[Move] = [*card_moves(game, board)]
    if can_draw(game, board):
        moves.append(DRAW)
    return moves


def play(game: Game, board: Board, move: Move | str) -> tuple[Board, Step]:
    """The board after the move, and what it did. Raises IllegalMove."""
    if not isinstance(move, CardMove) and move is not DRAW:
        move = parse_move(move)
    if board.is_won:
        raise IllegalMove(Reason.AFTER_THE_WIN)
    step = _carrying(game, board, move) if isinstance(move, CardMove) else _drawing(game, board)
    return do(board, step), step


def play_line(game: Game, board: Board, line: Iterable[Move | str]) -> Board:
    """`line` may also be one text, with spaces between the moves."""
    for move in line.split() if isinstance(line, str) else line:
        board, _ = play(game, board, move)
    return board


def boards_along(game: Game, board: Board, line: Iterable[Move]) -> list[Board]:
    """The board, and then the one after each move."""
    boards = [board]
    for move in line:
        boards.append(play(game, boards[-1], move)[0])
    return boards


def can_draw(game: Game, board: Board) -> bool:
    return bool(board.stock or (board.waste and _redeals(game.passes)))


@cache
def _redeals(passes: Passes) -> bool:
    match passes:
        case Passes.UNLIMITED:
            return True
        case Passes.ONE | Passes.NONE:
            return False
    assert_never(passes)


def _face_up(board: Board, index: int) -> int:
    return len(board.tableau[index]) - (board.face_down[index] if board.face_down else 0)


def _drawing(game: Game, board: Board) -> Drew | Redealt:
    if not game.draw_count:
        raise IllegalMove(Reason.NO_STOCK, {"game": game.name})
    if not board.stock and not board.waste:
        raise IllegalMove(Reason.NOTHING_TO_DRAW)
    if not can_draw(game, board):
        raise IllegalMove(Reason.NO_MORE_PASSES, {"game": game.name})
    return Drew(min(game.draw_count, len(board.stock))) if board.stock else Redealt()


def _carrying(game: Game, board: Board, move: CardMove) -> Carried:
    card, target = move
    source, size = _pick_up(game, board, card)
    match target.area:
        case Area.COLUMN:
            _check_column(game, board, move, source, size)
        case Area.FOUNDATION:
            _check_foundation(board, card, source, size)
        case Area.CELL:
            _check_cell(game, board, move, source, size)
        case Area.WASTE | Area.RESERVE:
            raise ValueError(f"No move has the {target.area} as its target")
        case unknown:
            assert_never(unknown)
    if source.area is not Area.COLUMN:
        return Carried(card, source, target)
    left = len(board.tableau[source.number - 1]) - size
    turned_up = left > 0 and size == _face_up(board, source.number - 1)
    refilled = left == 0 and game.gap is Gap.RESERVE and bool(board.reserve)
    return Carried(card, source, target, turned_up, refilled)


def _pick_up(game: Game, board: Board, card: Card) -> tuple[Place, int]:
    """The card's place, and how many cards would move."""
    reason = Reason.NOT_IN_SIGHT
    for index, column in enumerate(board.tableau):
        if card in column and (size := len(column) - column.index(card)) <= _face_up(board, index):
            hosts = game.run and hosts_under(game.run, board.base or ACE)
            if size == 1 or (hosts and longest_run(column, size, hosts) == size):
                return COLUMNS[index], size
            raise IllegalMove(_why_not_a_run(game, board, column[-size:]), {"card": card})
    if board.waste[-1:] == (card,):
        return WASTE, 1
    if board.reserve[-1:] == (card,):
        return RESERVE, 1
    if card in board.cells:
        return Place.cell(board.cells.index(card) + 1), 1
    if (steps := board.steps_from_home(card)) <= 0:
        if game.foundation_return and steps == 0:
            return FOUNDATION, 1
        reason = Reason.COVERED_ON_FOUNDATION if game.foundation_return else Reason.STAYS_HOME
    elif card in board.waste:
        reason = Reason.COVERED_IN_WASTE
    elif not game.hides_cards and card in board.stock + board.reserve:
        reason = Reason.IN_STOCK if card in board.stock else Reason.COVERED_IN_RESERVE
    raise IllegalMove(reason, {"card": card})


def _why_not_a_run(game: Game, board: Board, cards: Pile) -> Reason:
    if not game.moves_runs:
        return Reason.COVERED_IN_COLUMN
    by_rank = hosts_under(Build.ANY_SUIT, board.base or ACE)
    if game.run is Build.SAME_SUIT and longest_run(cards, len(cards), by_rank) == len(cards):
        return Reason.RUN_NEEDS_ONE_SUIT
    return Reason.NOT_A_RUN


def _check_foundation(board: Board, card: Card, source: Place, size: int) -> None:
    if source == FOUNDATION:
        raise IllegalMove(Reason.ALREADY_HOME, {"card": card})
    if board.steps_from_home(card) != 1:
        needed = board.foundation_card(SUIT[card], 1)
        raise IllegalMove(Reason.NOT_NEXT, {"card": card, "next": needed})
    if size > 1:
        cover = board.tableau[source.number - 1][-1]
        raise IllegalMove(Reason.RUN_TO_FOUNDATION, {"card": card, "cover": cover})


def _check_column(game: Game, board: Board, move: CardMove, source: Place, size: int) -> None:
    card, target = move
    number, count, base = target.number, len(board.tableau), board.base or ACE
    if target == source:
        raise IllegalMove(Reason.ALREADY_IN_COLUMN, {"card": card, "number": number})
    if not 1 <= number <= count:
        raise IllegalMove(
            Reason.NO_SUCH_COLUMN, {"number": number, "game": game.name, "count": count}
        )
    if not (column := board.tableau[number - 1]):
        if not game.fills_gap(card):
            raise IllegalMove(_WHY_NOT_ON_GAP[game.gap], {"card": card})
    elif (host := column[-1]) == FACE_DOWN:
        raise IllegalMove(Reason.HOST_NOT_IN_SIGHT, {"card": card})
    elif host not in hosts_under(game.build, base)[card]:
        raise IllegalMove(_why_not_on(game, board, card, host), {"card": card, "host": host})
    if game.run_needs_room and size > (room := room_for_run(board.tableau, board.cells, target)):
        raise IllegalMove(Reason.NO_ROOM, {"card": card, "size": size, "room": room})


def _why_not_on(game: Game, board: Board, card: Card, host: Card) -> Reason:
    base = board.base or ACE
    if RANK[host] == base:
        return Reason.HOST_IS_BASE if board.base else Reason.HOST_IS_ACE
    if host in hosts_under(Build.ANY_SUIT, base)[card]:
        return _WHY_NOT_ON_SUIT[game.build]
    return Reason.WRONG_RANK


def _check_cell(game: Game, board: Board, move: CardMove, source: Place, size: int) -> None:
    card, number, count = move.card, move.target.number, len(board.cells)
    if not 1 <= number <= count:
        raise IllegalMove(
            Reason.NO_SUCH_CELL, {"number": number, "game": game.name, "count": count}
        )
    if source.area is not Area.COLUMN or size > 1:
        raise IllegalMove(Reason.NOT_FOR_CELL, {"card": card})
    if other := board.cells[number - 1]:
        raise IllegalMove(Reason.CELL_TAKEN, {"card": card, "number": number, "other": other})
