"""How far a position looks from a win. The score orders the search, and never proves anything."""

from typing import NamedTuple

from faceup_engine.game import Game
from faceup_solver.compiled import count, helper
from faceup_solver.encoding import FIRST_SUIT, Rules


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


class Style(NamedTuple):
    winning: Weights
    shortening: Weights


# From benchmarks/solver_weights.py, except that shortening without a stock is not fitted.
_WITHOUT_STOCK = Style(
    winning=Weights(0, 52, 85, 58, 7, 67, 21, 14, 0, 1, 0, 0, 0, 0),
    shortening=Weights(0, 52, 60, 25, 4, 55, 45, 14, 0, 1, 0, 0, 0, 0),
)
_WITH_STOCK = Style(
    winning=Weights(17, 45, 12, 2, -4, 75, 30, 25, 9, 12, 0, 77, 1, -2),
    shortening=Weights(40, 48, 15, 3, -4, 46, 53, 36, 13, 4, -4, 95, -2, 0),
)


def style_for(game: Game) -> Style:
    return _WITH_STOCK if game.draw_count else _WITHOUT_STOCK


@helper
def lower_in_suit(card: int) -> int:
    return (FIRST_SUIT << (card & 3)) & ((1 << card) - 1)


@helper
def column_penalty(rules: Rules, weights: Weights, card: int, beneath: int, seated: bool) -> int:
    lower = count(beneath & ((1 << (card & ~3)) - 1))
    own_suit = count(beneath & lower_in_suit(card))
    penalty = weights.per_suit * own_suit
    if seated:
        penalty += weights.seated + weights.seated_per_lower * lower
        blocking = weights.seated_over_suit if own_suit else weights.seated_over_lower
    else:
        penalty += weights.stray + weights.stray_per_lower * lower
        penalty += weights.stray_per_host * count(beneath & rules.hosts[card])
        blocking = weights.stray_over_suit if own_suit else weights.stray_over_lower
    return penalty + blocking if lower else penalty


@helper
def talon_penalty(weights: Weights, card: int) -> int:
    return weights.talon + weights.talon_per_rank * (12 - (card >> 2))
