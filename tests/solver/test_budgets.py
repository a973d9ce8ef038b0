"""Budgets in positions, and the certificates that rest on them."""

import itertools
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from faceup_engine.dealing import deal
from faceup_engine.variants import BAKERS_DOZEN, GAMES, SARATOGA
from faceup_lab.bots.solver import SolverBot
from faceup_lab.evaluation.conditions import Conditions
from faceup_lab.evaluation.local_site import LocalSite
from faceup_solver import budget
from faceup_solver.certify import certify
from faceup_solver.difficulty import is_trivial
from faceup_solver.search import solve
from faceup_solver.verdict import CERTIFYING_POSITIONS, Verdict


def results():
    """A win, a loss and a search that runs out, each with and without shortening."""
    found = [
        solve(SARATOGA, deal(SARATOGA, seed), positions=60_000, shortest=shortest)
        for seed in ("1", "5", "22")
        for shortest in (False, True)
    ]
    return [[each.verdict, str(each.line), each.positions] for each in found]


def test_a_search_repeats_exactly_in_another_process_and_by_any_clock(monkeypatch):
    script = f"import json, {__name__} as this; print(json.dumps(this.results()))"
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": "7"}
    )
    slow_machine = SimpleNamespace(process_time=itertools.count(step=1000).__next__)
    monkeypatch.setattr(budget, "time", slow_machine)
    assert results() == json.loads(elsewhere)
    assert {verdict for verdict, *_ in json.loads(elsewhere)} == set(Verdict)


@pytest.mark.parametrize("positions", [0, 1, 300, 25_000, 70_001])
def test_the_budget_is_used_and_never_overdrawn(positions):
    found = solve(SARATOGA, deal(SARATOGA, "22"), positions=positions)
    assert found.verdict is Verdict.UNKNOWN
    assert positions - 1024 < found.positions <= positions


@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"cpu_seconds": 1, "positions": 1},
        {"cpu_seconds": float("nan")},
        {"positions": -1},
        {"positions": 0.5},
    ],
)
def test_a_budget_is_one_number(terms):
    with pytest.raises(ValueError, match=r"cpu_seconds|positions"):
        solve(SARATOGA, deal(SARATOGA, "1"), **terms)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_only_deals_that_are_won_and_not_by_greed_are_certified(game):
    trivial = next(seed for seed in range(1, 300) if is_trivial(game, deal(game, seed)))
    kinds = set()
    for seed in map(str, (1, 2, 3, 5, trivial)):
        board, found = deal(game, seed), certify(game, seed)
        line = solve(game, board, positions=CERTIFYING_POSITIONS).line
        assert (found and found.line) == (None if is_trivial(game, board) else line)
        kinds.add("certified" if found else "trivial" if line else "not won")
    assert kinds >= {"certified", "trivial"}
    assert certify(SARATOGA, "5") is None


@pytest.mark.parametrize(
    ("game", "seed"), [(BAKERS_DOZEN, "117"), (SARATOGA, "60")], ids=["117", "60"]
)
def test_the_reference_bot_wins_certified_deals_unless_its_search_is_capped(game, seed):
    """Even one that another release certified, and today's certifying search cannot win."""
    assert not solve(game, deal(game, seed), positions=CERTIFYING_POSITIONS).line
    for bot, ending in (
        (SolverBot(), "won"),
        (SolverBot(positions=CERTIFYING_POSITIONS), "resigned"),
    ):
        assert LocalSite(Conditions(game=game.slug), seed).play(bot).ending == ending
