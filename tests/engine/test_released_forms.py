"""What 0.1.0 stored still means the same."""

import pytest

from faceup_engine import FOUNDATION, Carried, Drew, Place, Redealt, deal, parse_move
from faceup_engine.layout_forms import fingerprint
from faceup_engine.places import WASTE
from faceup_engine.step_codes import code_of, step_of
from tests.support.deals import BAKERS, SARATOGA


@pytest.mark.parametrize(
    ("move", "code", "step"),
    [
        ("7H-5", 13, Carried("7H", Place.column(13), Place.column(5))),
        ("7H-5", 0, Carried("7H", FOUNDATION, Place.column(5))),
        ("7H-F", -1, Carried("7H", WASTE, FOUNDATION)),
        ("draw", 2, Drew(2)),
        ("draw", 0, Redealt()),
    ],
)
def test_a_logged_step(move, code, step):
    assert (step_of(parse_move(move), code), code_of(step)) == (step, code)


@pytest.mark.parametrize(
    ("game", "begins"), [(BAKERS, "3d054d8da97a4705"), (SARATOGA, "d19051dc09d4da02")]
)
def test_a_stored_fingerprint(game, begins):
    assert fingerprint(game, deal(game, 1)).startswith(begins)
