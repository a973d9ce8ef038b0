"""What 0.1.0 stored, and what its bots were given, mean what they did."""

import pytest

from faceup_engine import FOUNDATION, Carried, Drew, Place, Redealt, deal, parse_move
from faceup_engine.layout_forms import fingerprint
from faceup_engine.places import WASTE
from faceup_engine.step_codes import code_of, step_of
from faceup_engine.variants import FREECELL
from games.engine import rules as released
from tests.support.deals import BAKERS, SARATOGA, position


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


def test_the_old_engine_still_numbers_its_places():
    board = position(SARATOGA, "8S", "7H", stock="KD", waste="AC")
    moves = released.legal_moves(SARATOGA, board)
    assert moves == [("AC", 0), ("7H", 1), ("", -1)]
    assert [*map(str, moves)] == ["AC-F", "7H-1", "draw"]
    after, step = released.play(SARATOGA, board, moves[1])
    assert (after.tableau[0], step.move.target, step.origin) == (("8S", "7H"), 1, 2)
    with pytest.raises(released.IllegalMove, match="7H is already on column 1"):
        released.play(SARATOGA, after, moves[1])


def test_the_old_engine_numbers_cells_too():
    board = deal(FREECELL, 1)
    move = released.legal_moves(FREECELL, board)[1]
    assert (move, str(move)) == (("6S", -12), "6S-C2")
    assert released.play(FREECELL, board, move)[0].cells == (None, "6S", None, None)
