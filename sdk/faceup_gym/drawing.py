"""A position as text, for a person to read."""

from collections.abc import Iterable

from faceup_engine.board import Board
from faceup_engine.cards import Card
from faceup_engine.game import Game


def as_text(game: Game, board: Board) -> str:
    """A line for each pile, bottom card first, with "--" for an empty place."""
    home = enumerate(board.foundations)
    piles: dict[str, Iterable[Card | None]] = {
        "Home": [board.foundation_card(suit) if height else None for suit, height in home]
    }
    if game.cells:
        piles["Cells"] = board.cells
    if game.has_reserve:
        piles["Reserve"] = board.reserve
    if game.draw_count:
        piles |= {"Stock": board.stock, "Waste": board.waste}
    piles |= {str(number): column for number, column in enumerate(board.tableau, 1)}
    return "\n".join(
        f"{label:>7}: {' '.join(card or '--' for card in cards) or '--'}"
        for label, cards in piles.items()
    )
