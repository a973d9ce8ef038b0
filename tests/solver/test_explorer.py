"""The reference bot, shown nothing but views."""

import pytest

from faceup_lab.solver_bot import SolverBot
from tests.support import stock
from tests.support.exploring import play_from_views
from tests.support.relatives import HIDDEN


def play_out(*arguments):
    return play_from_views(*arguments)[0]


def dailies(game):
    return [row for row in stock.rows() if (row["game"], row["kind"]) == (game.slug, "secret")]


@pytest.mark.parametrize("game", HIDDEN.values(), ids=HIDDEN)
def test_it_wins_dailies_even_from_the_middle_of_someone_elses_line(game):
    bot, (first, second, *_) = SolverBot(), dailies(game)
    assert play_out(game, first["seed"], bot).board.is_won
    assert play_out(game, second["seed"], bot, second["line"].split()[:20]).board.is_won


def test_once_it_knows_every_card_it_can_start_again_for_a_shorter_line():
    game = HIDDEN["canfield"]
    seed = dailies(game)[0]["seed"]
    quick, short = (play_out(game, seed, SolverBot(seconds)) for seconds in (0, 0.3))
    assert short.board.is_won
    assert len(short.line) < len(quick.line)


def test_it_gives_up_a_deal_that_cannot_be_won():
    assert not play_out(HIDDEN["canfield"], "1", SolverBot()).board.is_won
