"""A step as one small number, which a log keeps beside its move. Stored logs fix these for good.

For a draw it is the cards turned, or 0 for a redeal. For a card it names the place that it left.
"""

from faceup_engine.game import MOST_CELLS, MOST_COLUMNS
from faceup_engine.notation import DRAW, Move
from faceup_engine.places import FOUNDATION, RESERVE, WASTE, Place
from faceup_engine.steps import Carried, Drew, Redealt, Step

_COLUMNS = range(1, MOST_COLUMNS + 1)
# Each is (source, turned_up, refilled).
_BY_CODE = {
    0: (FOUNDATION, False, False),
    -1: (WASTE, False, False),
    -2: (RESERVE, False, False),
    **{-10 - number: (Place.cell(number), False, False) for number in range(1, MOST_CELLS + 1)},
    **{number: (Place.column(number), False, False) for number in _COLUMNS},
    **{100 + number: (Place.column(number), True, False) for number in _COLUMNS},
    **{200 + number: (Place.column(number), False, True) for number in _COLUMNS},
}
_CODES = {facts: code for code, facts in _BY_CODE.items()}


def code_of(step: Step) -> int:
    if isinstance(step, Carried):
        return _CODES[step.source, step.turned_up, step.refilled]
    return step.cards if isinstance(step, Drew) else 0


def step_of(move: Move, code: int) -> Step:
    if move is DRAW:
        return Drew(code) if code else Redealt()
    source, turned_up, refilled = _BY_CODE[code]
    return Carried(move.card, source, move.target, turned_up, refilled)
