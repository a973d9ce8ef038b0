"""Which moves are legal, what they do, and how they are taken back."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from faceup_engine.board import Board
from faceup_engine.cards import RANK, SUIT, Card, Pile, card_of
from faceup_engine.game import Game, Gap
from faceup_engine.notation import DRAW, FOUNDATION, Move

WASTE = -1


class IllegalMove(ValueError):
    """The message tells a player why."""


class Step(NamedTuple):
    """A move that was made, with the one fact needed to take it back.

    `origin` is the column number that the card left, FOUNDATION or WASTE.
    For a draw it is the number of cards turned: none for a redeal.
    """

    move: Move
    origin: int


def legal_moves(game: Game, board: Board) -> list[Move]:
    """Foundation moves first, then column moves, then the draw."""
    home, across = [], []
    for card, origin, is_alone in movable_cards(game, board):
        if is_alone and goes_home(board, card):
            home.append(Move(card, FOUNDATION))
        for number, column in enumerate(board.tableau, 1):
            if number != origin and column_accepts(game, column, card):
                across.append(Move(card, number))
    return home + across + ([DRAW] if board.stock or board.waste else [])


def play(game: Game, board: Board, move: Move) -> tuple[Board, Step]:
    if move == DRAW:
        return _draw(game, board)
    origin = _origin_of(game, board, move.card)
    _check_target(game, board, move, origin)
    return _transfer(board, move.card, origin, move.target), Step(move, origin)


def play_line(game: Game, board: Board, line: Iterable[Move]) -> Board:
    for move in line:
        board, _ = play(game, board, move)
    return board


def boards_along(game: Game, board: Board, line: Iterable[Move]) -> list[Board]:
    """The board, and then the one after each move."""
    boards = [board]
    for move in line:
        boards.append(play(game, boards[-1], move)[0])
    return boards


def take_back(board: Board, step: Step) -> Board:
    """The position before `step`, which must be the one that led to `board`."""
    move, origin = step
    if move != DRAW:
        return _transfer(board, move.card, move.target, origin)
    if origin == 0:
        return board._replace(stock=(), waste=board.stock)
    return board._replace(stock=board.waste[-origin:] + board.stock, waste=board.waste[:-origin])


def goes_home(board: Board, card: Card) -> bool:
    return board.foundations[SUIT[card]] == RANK[card] - 1


def column_accepts(game: Game, column: Pile, card: Card) -> bool:
    return column[-1] in game.hosts[card] if column else game.fills_gap(card)


def movable_cards(game: Game, board: Board) -> Iterator[tuple[Card, int, bool]]:
    """Each card that can be picked up, with its origin and whether nothing lies on it."""
    for number, column in enumerate(board.tableau, 1):
        for card in column[_run_start(game, column) :]:
            yield card, number, card == column[-1]
    if board.waste:
        yield board.waste[-1], WASTE, True
    if game.foundation_return:
        for suit, rank in enumerate(board.foundations):
            if rank:
                yield card_of(rank, suit), FOUNDATION, True


def _run_start(game: Game, column: Pile) -> int:
    start = max(len(column) - 1, 0)
    while game.moves_runs and start and column[start - 1] in game.hosts[column[start]]:
        start -= 1
    return start


def _draw(game: Game, board: Board) -> tuple[Board, Step]:
    if not game.draw_count:
        raise IllegalMove(f"{game.name} has no stock to draw from")
    if not board.stock and not board.waste:
        raise IllegalMove("There is nothing to draw: the stock and the waste are both empty")
    if not board.stock:
        return board._replace(stock=board.waste, waste=()), Step(DRAW, 0)
    drawn = board.stock[: game.draw_count]
    after = board._replace(stock=board.stock[len(drawn) :], waste=board.waste + drawn)
    return after, Step(DRAW, len(drawn))


def _origin_of(game: Game, board: Board, card: Card) -> int:
    for number, column in enumerate(board.tableau, 1):
        if card in column:
            if column.index(card) >= _run_start(game, column):
                return number
            if game.moves_runs:
                raise IllegalMove(f"{card} cannot move: the cards on it do not form a run with it")
            raise IllegalMove(f"{card} cannot move: only a column's exposed card moves")
    if card in board.stock:
        raise IllegalMove(f"{card} cannot move: it is still in the stock")
    if card in board.waste:
        if card != board.waste[-1]:
            raise IllegalMove(f"{card} cannot move: only the waste's top card plays")
        return WASTE
    if not game.foundation_return:
        raise IllegalMove(f"{card} cannot move: a card on a foundation stays there")
    if RANK[card] != board.foundations[SUIT[card]]:
        raise IllegalMove(f"{card} cannot move: only a foundation's top card comes back")
    return FOUNDATION


def _check_target(game: Game, board: Board, move: Move, origin: int) -> None:
    card, target = move
    if target == origin:
        place = f"column {target}" if target else "its foundation"
        raise IllegalMove(f"{card} is already on {place}")
    if target == FOUNDATION:
        if not goes_home(board, card):
            needed = card_of(board.foundations[SUIT[card]] + 1, SUIT[card])
            raise IllegalMove(f"{card} cannot go to its foundation: {needed} comes next")
        if origin != WASTE and (cover := board.tableau[origin - 1][-1]) != card:
            raise IllegalMove(f"{card} cannot go to its foundation: {cover} is in the way")
        return
    if not 1 <= target <= len(board.tableau):
        raise IllegalMove(f"There is no column {target}: {game.name} has {len(board.tableau)}")
    column = board.tableau[target - 1]
    if not column_accepts(game, column, card):
        raise IllegalMove(_why_column_refuses(game, column, card))


def _why_column_refuses(game: Game, column: Pile, card: Card) -> str:
    if not column:
        rule = "only a King fills one" if game.gap is Gap.KING else "empty columns stay empty"
        return f"{card} cannot go on an empty column: {rule}"
    if RANK[column[-1]] != RANK[card] + 1:
        return f"{card} cannot go on {column[-1]}: a card goes on one rank higher"
    return f"{card} cannot go on {column[-1]}: colours must alternate"


def _transfer(board: Board, card: Card, source: int, destination: int) -> Board:
    """Carry `card`, and whatever lies on it, between two places, asking no questions."""
    tableau, foundations, waste = list(board.tableau), list(board.foundations), board.waste
    carried: Pile = (card,)
    if source == WASTE:
        waste = waste[:-1]
    elif source == FOUNDATION:
        foundations[SUIT[card]] -= 1
    else:
        column = tableau[source - 1]
        depth = column.index(card)
        tableau[source - 1], carried = column[:depth], column[depth:]
    if destination == WASTE:
        waste += carried
    elif destination == FOUNDATION:
        foundations[SUIT[card]] += 1
    else:
        tableau[destination - 1] += carried
    return Board(tuple(tableau), tuple(foundations), board.stock, waste)
