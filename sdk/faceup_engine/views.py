"""What a player may see of a board."""

from collections.abc import Iterable
from itertools import islice, repeat

from faceup_engine.board import Board
from faceup_engine.cards import FACE_DOWN, Card, Pile
from faceup_engine.game import Game


def view(game: Game, board: Board) -> Board:
    """The board with "??" for each card that lies face down. It has the same legal moves."""
    return with_face_down(board, repeat(FACE_DOWN)) if game.hides_cards else board


def face_down_cards(board: Board) -> list[Card]:
    """Those of the columns, then the stock, then the reserve. An open game has none."""
    if not board.face_down:
        return []
    piles = (column[:count] for column, count in zip(board.tableau, board.face_down, strict=True))
    return [card for pile in (*piles, board.stock, board.reserve[:-1]) for card in pile]


def with_face_down(board: Board, cards: Iterable[Card]) -> Board:
    """A hidden game's board, with these in place of `face_down_cards`."""
    rest = iter(cards)

    def refilled(pile: Pile, count: int) -> Pile:
        return (*islice(rest, count), *pile[count:])

    return board._replace(
        tableau=tuple(map(refilled, board.tableau, board.face_down)),
        stock=refilled(board.stock, len(board.stock)),
        reserve=refilled(board.reserve, len(board.reserve[:-1])),
    )
