from dataclasses import replace
from random import Random

import pytest

from faceup_engine.board import Board
from faceup_engine.dealing import deal
from faceup_engine.notation import DRAW, parse_line
from faceup_engine.places import FOUNDATION
from faceup_engine.replay import replay
from faceup_engine.rules import boards_along, legal_moves, play
from faceup_engine.variants import BAKERS_DOZEN, FREECELL, GAMES, KLONDIKE, SARATOGA
from faceup_engine.views import view
from faceup_solver import layers, lines, relaxation
from faceup_solver.lines import Placement, Spot, tidy_line
from faceup_solver.relaxation import Outcome, Relaxation, allows_wild_cards
from faceup_solver.search import prepare, solve
from faceup_solver.tidying import tidy
from faceup_solver.verdict import SolverFailed, Verdict
from tests.solver.positions import position
from tests.support.deals import reference, winning_lines

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
AMPLE = 60


def relaxed_outcome(game, board, batches=10_000, tame=52):
    search = Relaxation(game, board, tame)
    for _ in range(batches):
        if search.outcome is Outcome.SEARCHING:
            search.advance()
    return search.outcome


@each_game
def test_reference_deals_get_their_verdicts_and_sensible_lines(game):
    ours = best = 0
    for known in reference(game.slug).values():
        if known["verdict"] == "unknown" and not known["best_line"]:
            continue
        board = Board.from_json(known["board"])
        solution = solve(game, board, AMPLE)
        assert known["verdict"] in (solution.verdict, "unknown"), known["seed"]
        if solution.verdict is Verdict.WINNABLE:
            assert replay(game, board, solution.line).board.is_won
        if known["best_line"]:
            ours, best = ours + len(solution.line), best + len(known["best_line"].split())
    # With cells, the first pass is narrow for speed.
    assert ours < (1.2 if game.cells else 1.1) * best


@each_game
def test_no_position_on_a_winning_line_is_proven_lost(game):
    for seed, known in reference(game.slug).items():
        for line in winning_lines(known)[:1]:
            for board in boards_along(game, deal(game, seed), line)[::9]:
                for tame in (0, 6, 52) if allows_wild_cards(game) else (52,):
                    assert relaxed_outcome(game, board, 5, tame) is not Outcome.LOST, board


@pytest.mark.parametrize("number", [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948])
def test_the_lost_deals_among_microsofts_first_million_are_proven(number):
    assert solve(FREECELL, deal(FREECELL, number), AMPLE).verdict is Verdict.UNWINNABLE


@pytest.mark.parametrize(
    ("game", "seed", "verdict"),
    [
        (SARATOGA, "52", Verdict.WINNABLE),  # by following the relaxed game's win
        (SARATOGA, "97", Verdict.UNWINNABLE),  # by a deadlock in its columns
        (GAMES["good-measure"], "79", Verdict.WINNABLE),  # by a varied beam
        (GAMES["canfield"], "3073", Verdict.UNWINNABLE),  # by the first cards of its stock
        (KLONDIKE, "3438", Verdict.UNWINNABLE),  # likewise
    ],
    ids=["52", "97", "79", "3073", "3438"],
)
def test_deals_that_a_plain_search_needs_a_million_positions_for(game, seed, verdict):
    assert solve(game, deal(game, seed), positions=150_000).verdict is verdict


@each_game
def test_positions_after_aimless_play_are_solved(game):
    random, wins = Random(1), 0
    for seed in range(1, 13):
        board = deal(game, str(seed))
        for _ in range(2 * seed):
            if moves := legal_moves(game, board):
                board, _ = play(game, board, random.choice(moves))
        if line := solve(game, board, positions=50_000).line:
            wins += replay(game, board, line).board.is_won
    assert wins >= 4


def test_a_win_that_needs_a_card_back_from_a_foundation():
    # 9D covers 8D in the waste, and the black tens that could take it are both home.
    board = position(SARATOGA, "JD KH", "QD", "KC", "KS TD", "KD", waste="QS 8D 9D")
    without_return = replace(SARATOGA, foundation_return=False)
    assert solve(without_return, board, AMPLE).verdict is Verdict.UNWINNABLE
    assert relaxed_outcome(SARATOGA, board) is Outcome.WON

    origins = []
    for move in solve(SARATOGA, board, AMPLE).line:
        board, step = play(SARATOGA, board, move)
        origins += [step.source] if move != DRAW else []
    assert board.is_won
    assert FOUNDATION in origins


@each_game
@pytest.mark.parametrize("seed", ["1", "3", "5"])
def test_too_small_a_budget_gives_unknown(game, seed):
    assert solve(game, deal(game, seed), 1e-6)[:3] == (Verdict.UNKNOWN, None, False)


def test_running_out_of_memory_proves_nothing(monkeypatch):
    monkeypatch.setattr(layers, "MAX_SLOTS", 64)
    monkeypatch.setattr(relaxation, "MAX_SLOTS", 1 << 14)
    assert solve(SARATOGA, deal(SARATOGA, "22"), 0.2).verdict is Verdict.UNKNOWN


def test_a_won_position_needs_no_moves():
    assert solve(SARATOGA, position(SARATOGA), 1)[:3] == (Verdict.WINNABLE, [], True)


def test_a_line_that_does_not_win_is_never_returned(monkeypatch):
    prepare(SARATOGA)
    monkeypatch.setattr(lines, "tidy", lambda *given: tidy(*given) - 1)
    with pytest.raises(SolverFailed):
        solve(SARATOGA, deal(SARATOGA, "1"), AMPLE)


def test_tidying_leaves_out_pointless_moves():
    board = position(BAKERS_DOZEN, "KC QC", "KD", "KH")
    shuffling = [Placement("QC", host) for host in ("KD", "KH", "KC")]
    finish = [Placement(card, Spot.HOME) for card in ("QC", "KC", "KD", "KH")]
    assert tidy_line(BAKERS_DOZEN, board, shuffling + finish) == parse_line("QC-F KC-F KD-F KH-F")


def test_a_view_is_refused():
    with pytest.raises(ValueError, match="needs every card"):
        solve(KLONDIKE, view(KLONDIKE, deal(KLONDIKE, 1)), 1)
