"""Holds each search, on its own, to brute force through the engine."""

from collections import Counter

import pytest

from faceup_engine.cards import ACE
from faceup_engine.rules import play_line
from faceup_engine.variants import GAMES
from faceup_solver.layers import Beam
from faceup_solver.lines import seat_floating_cards, tidy_line
from faceup_solver.relaxation import (
    Outcome,
    Relaxation,
    allows_sifting,
    allows_wild_cards,
    is_relaxation_exact,
)
from faceup_solver.scoring import style_for
from faceup_solver.search import solve
from faceup_solver.verdict import Verdict
from tests.solver.endgames import CASES, endgames, on_file, work_out
from tests.solver.positions import fewest_moves, position


@pytest.fixture(params=CASES)
def case(request):
    return CASES[request.param][0], endgames(request.param)


@pytest.mark.parametrize("name", CASES)
def test_the_answers_on_file_are_brute_forces_and_hold_wins_and_losses(name):
    assert [*work_out(name, 4)] == on_file()[name][:4]
    wins = Counter(fewest is not None for _, fewest in endgames(name))
    assert wins[True] >= 10
    assert wins[False] >= 5 or name == "saratoga"  # with seven columns, small endgames are won


def test_every_game_is_held_to_brute_force():
    assert {f"{slug}-narrow" for slug in GAMES} <= set(CASES)


def searched(game, board, *tame):
    relaxation = Relaxation(game, board, *tame)
    while relaxation.outcome is Outcome.SEARCHING:
        relaxation.advance()
    return relaxation


def test_the_relaxed_game_is_lost_only_if_the_real_one_is(case):
    game, endgames = case
    for board, fewest in endgames:
        relaxation = searched(game, board)
        if relaxation.outcome is Outcome.LOST:
            assert fewest is None, board
        elif is_relaxation_exact(game) and not board.is_won:
            *_, (_, last) = seat_floating_cards(game, board, relaxation.winning_path())
            assert last.is_won, board


@pytest.mark.parametrize("name", [name for name in CASES if allows_wild_cards(CASES[name][0])])
def test_wild_cards_lose_no_win_and_leave_some_losses(name):
    game, proofs = CASES[name][0], 0
    for board, fewest in endgames(name):
        for tame in range(len(board.stock + board.waste)):
            is_lost = searched(game, board, tame).outcome is Outcome.LOST
            assert fewest is None or not is_lost, (board, tame)
            proofs += is_lost
    assert proofs or name == "saratoga"


def test_a_position_is_searched_again_if_its_waste_shows_other_cards():
    game = CASES["canfield-narrow"][0]
    board = position(game, "KC KS", "TD 7S", "JS 8S TS KH JD", stock="KD 9S 8D 9D QS QD 6S")
    *columns, reserve = board.tableau
    board = board._replace(tableau=(*columns,), reserve=reserve, base=ACE, face_down=(0, 0))
    assert fewest_moves(game, board, 4000)
    assert searched(game, board).outcome is Outcome.WON


def test_a_card_can_be_bare_if_a_wild_one_could_take_the_card_on_it():
    game = CASES["hidden-no-return"][0]
    board = position(game, "QS QH", "TH 9S KH QD", "JS JD TS", stock="JH KS", waste="KD")
    board = board._replace(face_down=(1, 2, 2, 0))
    assert fewest_moves(game, board, 4000)
    assert searched(game, board, 1).outcome is Outcome.WON


@pytest.mark.parametrize("name", [name for name in CASES if allows_sifting(CASES[name][0])])
@pytest.mark.parametrize("most", [2, 10_000])
def test_sifting_drops_steps_but_no_win_even_if_its_searches_are_cut_short(name, most):
    game, dropped = CASES[name][0], []
    for board, fewest in endgames(name):
        relaxation = searched(game, board)

        def sift(steps, places, relaxation=relaxation):
            kept, cost = relaxation.sift(steps, places, most)
            assert cost <= most
            dropped.append(len(steps) - kept)
            return kept

        if relaxation.outcome is Outcome.WON:
            beam = Beam(game, board, style_for(game).winning, 1024, sift=sift)
            while beam.advance():
                pass
            assert (beam.limit if beam.has_won else None) == fewest, board
    assert any(dropped)


@pytest.mark.parametrize("options", [{}, {"keeps_lengths": True}, {"group_limit": 1}], ids=str)
def test_a_beam_that_drops_nothing_misses_nothing(case, options):
    game, endgames = case
    for board, fewest in endgames:
        beam = Beam(game, board, style_for(game).winning, 1024, **options)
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
        beam = Beam(game, board, style_for(game).winning, 1, is_hasty=True)
        while beam.advance():
            pass
        assert beam.has_won or fewest is None or not beam.is_exhaustive, board
        if beam.has_won:
            assert play_line(game, board, tidy_line(game, board, beam.winning_placements())).is_won


def test_verdicts_and_shortest_lines_match_brute_force(case):
    game, endgames = case
    for board, fewest in endgames:
        solution = solve(game, board, 30, shortest=True)
        if fewest is None:
            assert solution[:3] == (Verdict.UNWINNABLE, None, False), board
        else:
            assert (len(solution.line), solution.proven_shortest) == (fewest, True), board
