import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from faceup_engine.dealing import deal
from faceup_engine.notation import parse_line
from faceup_engine.rules import play_line
from faceup_engine.variants import BAKERS_DOZEN, SARATOGA
from faceup_solver import process
from faceup_solver.certify import certify
from faceup_solver.difficulty import difficulty
from faceup_solver.process import IMPORT_ROOT, Child, child_for
from faceup_solver.verdict import Certificate, Solution, SolverFailed, Verdict

pytestmark = pytest.mark.slow

BOARD = deal(SARATOGA, "1")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


def test_the_child_solves_and_rates():
    won = process.solve_in_child(SARATOGA, BOARD, 30)
    assert play_line(SARATOGA, BOARD, won.line).is_won
    lost = process.solve_in_child(SARATOGA, deal(SARATOGA, "5"), 30)
    assert lost[:3] == (Verdict.UNWINNABLE, None, False)
    assert process.difficulty_in_child(SARATOGA, BOARD) == difficulty(SARATOGA, BOARD)


def test_a_batch_is_the_first_seeds_that_can_be_certified():
    seeds = [str(seed) for seed in range(1, 13)]
    expected = [found for seed in seeds if (found := certify(SARATOGA, seed))]
    assert process.certify_in_child(SARATOGA, seeds, 3) == expected[:3]
    assert process.certify_in_child(SARATOGA, seeds, 12) == expected
    with pytest.raises(SolverFailed, match="none of 1 deals"):
        process.certify_in_child(SARATOGA, ["5"], 1)


def test_the_child_takes_a_game_from_its_declaration_and_not_its_name():
    renamed = replace(BAKERS_DOZEN, slug=SARATOGA.slug)
    board = deal(BAKERS_DOZEN, "1")
    assert play_line(BAKERS_DOZEN, board, process.solve_in_child(renamed, board, 30).line).is_won


@posix_only
def test_each_thread_keeps_a_niced_child_for_as_long_as_it_lives():
    mine = child_for(SARATOGA).process
    with ThreadPoolExecutor(1) as pool:
        theirs = pool.submit(lambda: child_for(SARATOGA).process).result()
    assert theirs.pid != mine.pid
    assert theirs.wait(30) is not None
    assert child_for(SARATOGA).process is mine
    niceness = os.getpriority(os.PRIO_PROCESS, mine.pid)
    assert niceness > os.getpriority(os.PRIO_PROCESS, 0) or niceness == 19


def test_a_child_that_dies_in_a_search_is_replaced():
    first = child_for(SARATOGA).process
    threading.Timer(0.2, first.kill).start()
    with pytest.raises(SolverFailed, match="died"):
        process.solve_in_child(SARATOGA, BOARD, 60, shortest=True)
    assert child_for(SARATOGA).process.pid != first.pid


def test_a_child_that_overruns_is_replaced(monkeypatch):
    first = child_for(SARATOGA).process
    monkeypatch.setattr(process, "TIME_LIMIT_S", 0.1)
    monkeypatch.setattr(process, "CLOCK_SECONDS_PER_CPU_SECOND", 0)
    with pytest.raises(SolverFailed, match="did not answer"):
        process.solve_in_child(SARATOGA, BOARD, 60, shortest=True)
    assert first.poll() is not None
    assert child_for(SARATOGA).process.pid != first.pid


def test_an_error_in_the_child_is_reported_and_survived():
    child = child_for(SARATOGA)
    with pytest.raises(SolverFailed, match="KeyError"):
        process.solve_in_child(SARATOGA, BOARD._replace(stock=("XX",)), 1)
    assert child_for(SARATOGA) is child


@pytest.mark.parametrize("line", ["KS-F", "draw"])
def test_a_line_from_the_child_is_not_trusted(monkeypatch, line):
    moves = parse_line(line)
    monkeypatch.setattr(
        Child, "ask", lambda *_, **__: Solution(Verdict.WINNABLE, moves, False, 1, 1)
    )
    with pytest.raises(SolverFailed, match="line"):
        process.solve_in_child(SARATOGA, BOARD, 1)
    monkeypatch.setattr(Child, "ask", lambda *_, **__: [Certificate("1", moves)])
    with pytest.raises(SolverFailed, match="line"):
        process.certify_in_child(SARATOGA, ["1"], 1)


# The child inherits a copy of standard output, which therefore ends only when both are gone.
SEARCHING_PARENT = """
import functools, os, subprocess, threading
from faceup_engine.dealing import deal
from faceup_engine.variants import SARATOGA
from faceup_solver import process
subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[os.dup(1)])
process.child_for(SARATOGA)
threading.Timer(0.2, os.write, [1, b"searching\\n"]).start()
try:
    process.solve_in_child(SARATOGA, deal(SARATOGA, "1"), 300, shortest=True)
except KeyboardInterrupt:
    pass
"""


@posix_only
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_the_child_goes_quietly_with_its_parent(ending):
    with subprocess.Popen(
        [sys.executable, "-c", SEARCHING_PARENT],
        cwd=IMPORT_ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        assert parent.stdout.readline() == b"searching\n"
        os.killpg(parent.pid, getattr(signal, ending))
        assert parent.communicate(timeout=60) == (b"", b"")


def test_the_site_and_the_command_load_nothing_compiled():
    script = "import sys, faceup_lab.cli, faceup_solver.process; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=IMPORT_ROOT, text=True)
    assert "faceup_solver.process" in loaded.split()
    assert not {"numba", "numpy"} & set(loaded.split())
