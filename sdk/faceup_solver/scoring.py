"""How far a position looks from a win. The score orders the search, and never proves anything."""

from typing import NamedTuple

from faceup_engine.game import Game, Passes
from faceup_solver.compiled import helper, int64, popcount
from faceup_solver.encoding import CELL, FIRST_SUIT, GROUND, Rules


class Weights(NamedTuple):
    """Penalties. A card is seated if it lies where a move could have put it, or else stray."""

    move: int  # for each move made
    seated: int
    seated_over_suit: int  # somewhere above a lower card of its suit
    seated_over_lower: int  # or else above any lower card
    seated_per_lower: int  # for each lower card beneath it
    stray: int
    stray_over_suit: int
    stray_over_lower: int
    stray_per_lower: int
    stray_per_host: int  # for each card beneath it that it could lie on
    per_suit: int  # for each lower card of its suit beneath it, seated or not
    talon: int  # for each card in the stock or the waste
    talon_per_rank: int  # more, for each rank that it is below a King
    stock: int  # more, if it is still to be drawn in this pass
    loose: int = 0  # for a seated card that its host cannot carry
    column: int = 0  # for each column in use
    column_per_rank: int = 0  # more, for each rank that its bottom card is below a King
    cell: int = 0  # for each card in a cell
    cell_per_rank: int = 0
    cramped: int = 0  # once, divided by one more than the free cells and the gaps
    carried: int = 0  # for each card that the last step took along
    # In a waste that is never turned back, cards block each other as in a column.
    waste_over_suit: int = 0
    waste_per_lower: int = 0
    waste_per_host: int = 0


class Style(NamedTuple):
    winning: Weights
    shortening: Weights
    first_width: int = 256
    groups: int = 1024  # a later pass divides its width among this many; see `Beam`
    is_hasty: bool = False  # see `Beam`


# From benchmarks/solver_weights.py, except that shortening without a stock is not fitted.
_WITHOUT_STOCK = Style(
    winning=Weights(0, 52, 85, 58, 7, 67, 21, 14, 0, 1, 0, 0, 0, 0),
    shortening=Weights(0, 52, 60, 25, 4, 55, 45, 14, 0, 1, 0, 0, 0, 0),
)
_WITH_STOCK = Style(
    winning=Weights(17, 45, 12, 2, -4, 75, 30, 25, 9, 12, 0, 77, 1, -2),
    shortening=Weights(40, 48, 15, 3, -4, 46, 53, 36, 13, 4, -4, 95, -2, 0),
    groups=128,
)
# Those fitted for winning are no quicker here, and shuffle long runs about.
_CELLS = Weights(0, 48, 23, 7, 1, 64, 41, 24, 5, 5, 1, 0, 0, 0, 0, 10, 2, 65, 2, 41)
_WITH_CELLS = Style(
    winning=_CELLS._replace(carried=20), shortening=_CELLS, first_width=16, is_hasty=True
)
_ONE_PASS = Style(
    winning=Weights(0, 34, 30, 0, -1, 54, 45, 34, 9, 3, -7, 69, 3, -22, 27, 41, 1)._replace(
        waste_over_suit=11, waste_per_lower=1, waste_per_host=5
    ),
    shortening=Weights(25, 40, 21, 3, 2, 62, 27, 20, 12, 10, 1, 98, 0, 8, 14, 30, 5)._replace(
        waste_over_suit=34, waste_per_lower=4, waste_per_host=8
    ),
)


def style_for(game: Game) -> Style:
    if game.cells:
        return _WITH_CELLS
    if game.passes is Passes.ONE:
        return _ONE_PASS
    return _WITH_STOCK if game.draw_count else _WITHOUT_STOCK


@helper
def lower_in_suit(card: int) -> int:
    return (FIRST_SUIT << (card & 3)) & ((1 << card) - 1)


@helper
def column_penalty(rules: Rules, weights: Weights, card: int, beneath: int, seated: bool) -> int:
    lower = popcount(beneath & ((1 << (card & ~3)) - 1))
    own_suit = popcount(beneath & lower_in_suit(card))
    penalty = weights.per_suit * own_suit
    if seated:
        penalty += weights.seated + weights.seated_per_lower * lower
        blocking = weights.seated_over_suit if own_suit else weights.seated_over_lower
    else:
        penalty += weights.stray + weights.stray_per_lower * lower
        penalty += weights.stray_per_host * popcount(beneath & rules.hosts[card])
        blocking = weights.stray_over_suit if own_suit else weights.stray_over_lower
    return penalty + blocking if lower else penalty


@helper
def talon_penalty(weights: Weights, card: int) -> int:
    return weights.talon + weights.talon_per_rank * (12 - (card >> 2))


@helper
def footing_penalty(rules: Rules, weights: Weights, card: int, place: int) -> int:
    """What depends only on the place itself, and not on what lies further down."""
    if place == GROUND:
        return weights.column + weights.column_per_rank * (12 - (card >> 2))
    if place == CELL:
        return weights.cell + weights.cell_per_rank * (12 - (card >> 2))
    return weights.loose * int64((rules.hosts[card] & ~rules.carriers[card]) >> place & 1)


@helper
def waste_penalty(rules: Rules, weights: Weights, card: int, beneath: int) -> int:
    return (
        weights.waste_over_suit * (beneath & lower_in_suit(card) != 0)
        + weights.waste_per_lower * popcount(beneath & ((1 << (card & ~3)) - 1))
        + weights.waste_per_host * popcount(beneath & rules.hosts[card])
    )
