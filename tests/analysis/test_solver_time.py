"""Solver time is charged as it is spent, and nobody's backlog delays another's hint."""

from collections import Counter
from types import SimpleNamespace

import pytest

from analysis import tasks
from analysis.services import searches
from games import tasks as game_tasks
from games.services import solver_time, supply
from tests.support.backlog import own_backlog

HOME, OFFICE = "192.0.2.1", "192.0.2.2"


class Solver:
    """Stands in for the searches, and for the clock that they run down."""

    def __init__(self):
        self.now, self.searched, self.left = 0.0, [], {}

    def ask(self, question, name, asker, searches_s, address=OFFICE):
        self.left[name] = [*searches_s]
        tasks.advance(question, name, "0", asker, address)

    def advance(self, _question, name, _version):
        if not self.left[name]:
            return False
        self.now += self.left[name].pop(0)
        self.searched.append(name)
        return True


@pytest.fixture
def solver(monkeypatch):
    made = Solver()
    monkeypatch.setattr(solver_time, "time", SimpleNamespace(monotonic=lambda: made.now))
    monkeypatch.setattr(searches, "advance", made.advance)
    made.work_off = own_backlog(monkeypatch)
    return made


def test_a_hint_waits_for_no_review_no_rated_deal_and_no_line_of_hard_hints(solver, monkeypatch):
    monkeypatch.setattr(supply, "restock", lambda: None)
    monkeypatch.setattr(supply, "stock_levels", lambda *_: solver.searched.append("deal"))
    game_tasks.make_deals("saratoga", "5")
    for number in range(5):
        solver.ask("review", f"review {number}", "greedy", [0.3] * 10)
        solver.ask("hint", f"hard {number}", "greedy", [2.5, 2.5])
    solver.ask("hint", "hint", "ann", [0.1, 0.1])
    assert solver.searched == ["hard 0", "hint", "hint"]

    solver.work_off()
    assert not any(solver.left.values())
    assert "deal" in solver.searched
    solver.now += 10 * solver_time.HALF_LIFE_S
    solver.ask("hint", "forgiven", "greedy", [0.1])
    assert solver.searched[-1] == "forgiven"


def test_a_row_of_new_guests_has_one_allowance_between_them(solver):
    for guest in range(20):
        solver.ask("hint", f"guest {guest}", f"guest {guest}", [2])
    solver.ask("hint", "hint", "ann", [0.1], HOME)
    assert solver.searched == ["guest 0", "guest 1", "guest 2", "guest 3", "hint"]


def test_a_players_own_review_does_not_slow_their_hint(solver):
    solver.ask("review", "review", "ann", [2] * 5)
    solver.work_off()
    solver.ask("hint", "hint", "ann", [0.1])
    assert solver.searched[-1] == "hint"


def test_the_backlog_is_shared_by_time_between_addresses_and_then_players(solver):
    for guest in range(8):
        solver.ask("review", f"guest {guest}", f"guest {guest}", [1] * 5)
    for _ in range(24):
        solver_time.backlog.run_next()
    assert set(Counter(solver.searched).values()) == {3}

    solver.searched.clear()
    solver.ask("review", "colleague", "ann", [0.25] * 4)
    solver.ask("review", "stranger", "ben", [0.25] * 20, HOME)
    solver.work_off()
    assert solver.searched[:24] == ["stranger"] * 20 + ["colleague"] * 4


def test_a_job_that_nobody_asks_for_any_more_is_dropped(solver):
    solver.ask("review", "left", "ann", [1])
    solver.now += solver_time.WANTED_FOR_S
    solver.ask("review", "wanted", "ben", [1])
    solver.work_off()
    assert solver.searched == ["wanted"]
