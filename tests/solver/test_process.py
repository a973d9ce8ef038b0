import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from faceup_engine.dealing import deal
from faceup_engine.rules import play_line
from faceup_engine.variants import BAKERS_DOZEN, SARATOGA
from faceup_solver import process
from faceup_solver.certify import SeedKind
from faceup_solver.child import Child, child_for
from faceup_solver.difficulty import difficulty
from faceup_solver.launcher import IMPORT_ROOT
from faceup_solver.verdict import SolverFailed, Verdict

pytestmark = pytest.mark.slow

BOARD = deal(SARATOGA, "1")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


def test_the_child_solves_and_rates():
    won = process.solve_in_child(SARATOGA, BOARD, 30)
    assert play_line(SARATOGA, BOARD, won.line).is_won
    lost = process.solve_in_child(SARATOGA, deal(SARATOGA, "5"), 30)
    assert lost[:3] == (Verdict.UNWINNABLE, None, False)
    assert process.difficulty_in_child(SARATOGA, BOARD) == difficulty(SARATOGA, BOARD)


def test_a_deal_is_certified_at_a_level():
    certificate = process.certify_at_level_in_child(BAKERS_DOZEN, SeedKind.SECRET, 5)
    assert certificate.holds(BAKERS_DOZEN)
    assert difficulty(BAKERS_DOZEN, deal(BAKERS_DOZEN, certificate.seed)) == 5
    with pytest.raises(ValueError, match="1 to 5"):
        process.certify_at_level_in_child(BAKERS_DOZEN, SeedKind.SECRET, 6)


def test_a_deal_is_certified_in_pure_python():
    assert process.certify_in_child(BAKERS_DOZEN, SeedKind.NUMBERED).holds(BAKERS_DOZEN)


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
    reply = {"verdict": "winnable", "line": line, "proven_shortest": False, "cpu_ms": 1}
    monkeypatch.setattr(Child, "ask", lambda *_: reply)
    with pytest.raises(SolverFailed, match="line"):
        process.solve_in_child(SARATOGA, BOARD, 1)


# The child inherits a copy of standard output, which therefore ends only when both are gone.
SEARCHING_PARENT = """
import functools, os, subprocess, threading
from faceup_engine.dealing import deal
from faceup_engine.variants import SARATOGA
from faceup_solver import child, process
subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[os.dup(1)])
child.child_for(SARATOGA)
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
    assert "faceup_solver.certify" in loaded.split()
    assert not {"numba", "numpy"} & set(loaded.split())
