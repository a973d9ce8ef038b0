import pytest

from faceup_engine.dealing import deal
from faceup_engine.variants import GAMES, SARATOGA
from faceup_solver.difficulty import difficulty, plausible_win_rate
from faceup_solver.verdict import LEVELS
from tests.solver.positions import position
from tests.support import stock

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@each_game
def test_the_rate_depends_on_the_board_alone(game):
    boards = (deal(game, seed) for seed in range(2, 9))
    board, rate = next((b, rate) for b in boards if 0 < (rate := plausible_win_rate(game, b)) < 1)
    mirrored = board._replace(tableau=board.tableau[::-1], face_down=board.face_down[::-1])
    assert plausible_win_rate(game, mirrored) == rate


@each_game
def test_every_level_has_certified_deals_that_keep_it(game):
    seeds = {row["level"]: row["seed"] for row in stock.rows() if row["game"] == game.slug}
    assert [difficulty(game, deal(game, seeds[level])) for level in LEVELS] == [*LEVELS]


def test_the_extremes():
    assert difficulty(SARATOGA, position(SARATOGA, "KC QC")) == 1
    assert plausible_win_rate(SARATOGA, deal(SARATOGA, "5")) == 0
    assert difficulty(SARATOGA, deal(SARATOGA, "5")) == 5
