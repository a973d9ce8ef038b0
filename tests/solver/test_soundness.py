"""Holds each search, on its own, to brute force through the engine."""

import os
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from faceup_engine.game import Build, Gap
from faceup_engine.rules import play_line
from faceup_engine.variants import BAKERS_DOZEN, GAMES, SARATOGA
from faceup_solver.layers import Beam
from faceup_solver.lines import tidy_line
from faceup_solver.relaxation import Outcome, Relaxation
from faceup_solver.scoring import style_for
from faceup_solver.search import solve
from faceup_solver.verdict import Verdict
from tests.solver.positions import TooLarge, fewest_moves, random_endgame

ENDGAMES = int(os.environ.get("FACEUP_ENDGAMES", "120"))
MOST_POSITIONS = 1200


def narrowed(game, columns, **changes):
    rest = sum(game.column_sizes) - (columns - 1)
    return replace(game, column_sizes=(*[1] * (columns - 1), rest), **changes)


# Fewer columns make losses common and brute force quick. The mixed declarations check that
# each pruning rule depends on the right field.
CASES = {
    "bakers-dozen": (BAKERS_DOZEN, 13),
    "bakers-dozen-narrow": (narrowed(BAKERS_DOZEN, 5), 17),
    "saratoga": (SARATOGA, 7),
    "saratoga-narrow": (narrowed(SARATOGA, 3), 12),
    "no-return": (narrowed(SARATOGA, 4, foundation_return=False), 14),
    "single-cards": (narrowed(SARATOGA, 3, run=None, draw_count=2), 11),
    "any-suit-runs": (
        narrowed(SARATOGA, 3, build=Build.ANY_SUIT, run=Build.ANY_SUIT, foundation_return=False),
        11,
    ),
    "no-gaps": (narrowed(SARATOGA, 4, gap=Gap.NOTHING), 12),
}


def in_its_tier(name):
    """Declarations that no game has yet are left to the second."""
    return pytest.param(
        name, marks=[] if name.removesuffix("-narrow") in GAMES else [pytest.mark.slow]
    )


@pytest.fixture(scope="module", params=[*map(in_its_tier, CASES)])
def case(request):
    game, size = CASES[request.param]
    random, endgames = Random(request.param), []
    for _ in range(ENDGAMES):
        board = random_endgame(game, random, random.randint(size - 3, size))
        try:
            endgames.append((board, fewest_moves(game, board, MOST_POSITIONS)))
        except TooLarge:
            continue
    wins = Counter(fewest is not None for _, fewest in endgames)
    assert wins[True] >= 10
    assert wins[False] >= 5 or game is SARATOGA  # with seven columns, small endgames are won
    return game, endgames


def test_the_easier_game_is_lost_only_if_the_real_one_is(case):
    game, endgames = case
    for board, fewest in endgames:
        relaxation = Relaxation(game, board)
        while relaxation.outcome is Outcome.SEARCHING:
            relaxation.advance()
        if relaxation.outcome is Outcome.LOST:
            assert fewest is None, board
        elif game.moves_runs:  # then it is no easier at all
            assert fewest is not None, board


@pytest.mark.parametrize("keeps_lengths", [False, True])
def test_a_beam_that_drops_nothing_misses_nothing(case, keeps_lengths):
    game, endgames = case
    for board, fewest in endgames:
        beam = Beam(game, board, style_for(game).winning, 1024, keeps_lengths=keeps_lengths)
        while beam.advance():
            pass
        assert beam.is_exhaustive, board
        assert beam.has_won == (fewest is not None), board
        if beam.has_won:
            assert play_line(game, board, tidy_line(game, board, beam.winning_placements())).is_won
            assert beam.limit == fewest or not beam.keeps_lengths, board


def test_a_narrow_beam_knows_when_it_may_have_missed_a_win(case):
    game, endgames = case
    for board, fewest in endgames:
        beam = Beam(game, board, style_for(game).winning, 1)
        while beam.advance():
            pass
        assert beam.has_won or fewest is None or not beam.is_exhaustive, board


def test_verdicts_and_shortest_lines_match_brute_force(case):
    game, endgames = case
    for board, fewest in endgames:
        solution = solve(game, board, 30, shortest=True)
        if fewest is None:
            assert solution[:3] == (Verdict.UNWINNABLE, None, False), board
        else:
            assert (len(solution.line), solution.proven_shortest) == (fewest, True), board
