"""What a player may see of a board."""

from faceup_engine.board import Board
from faceup_engine.cards import FACE_DOWN, Pile
from faceup_engine.game import Game


def view(game: Game, board: Board) -> Board:
    """The board with "??" for each card that lies face down. It has the same legal moves."""
    if not game.hides_cards:
        return board
    return board._replace(
        tableau=tuple(map(_hiding, board.tableau, board.face_down)),
        stock=_hiding(board.stock, len(board.stock)),
        reserve=_hiding(board.reserve, len(board.reserve[:-1])),
    )


def _hiding(pile: Pile, count: int) -> Pile:
    return (FACE_DOWN,) * count + pile[count:]
