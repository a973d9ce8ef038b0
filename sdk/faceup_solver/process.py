"""Asks a child process to search, so that a search never holds the caller's interpreter lock.

Each thread that asks keeps one child, which may be stopped while it is idle. Importing this loads
neither Numba nor NumPy.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from faceup_engine.board import Board
from faceup_engine.dealing import deal
from faceup_engine.game import Game
from faceup_engine.knowledge import Knowledge
from faceup_engine.notation import Move
from faceup_solver.budget import check_budget
from faceup_solver.puzzles.goals import ProvenPuzzle
from faceup_solver.verdict import (
    CERTIFYING_POSITIONS,
    Certificate,
    Solution,
    SolverFailed,
    Survey,
    Verdict,
    Work,
    check_win,
)

IMPORT_ROOT = Path(__file__).resolve().parents[1]
NICENESS = 10
START_LIMIT_S = 300  # the first start compiles, perhaps on a slow and busy machine
TIME_LIMIT_S = 60
# The child is niced, so on a busy machine a second of CPU can take several on the clock.
CLOCK_SECONDS_PER_CPU_SECOND = 10
_POSITIONS_PER_CPU_SECOND = 200_000  # on a slow machine
_COMPILING_S = 30  # of CPU, on a slow machine, for the player's first use

# Called after each request, with its kind and whether it succeeded.
watchers: list[Callable[[Work, bool], None]] = []
# How long a child waits for more work before it is stopped. None means never.
linger_s: float | None = None

_local = threading.local()
_starting = threading.Lock()
_processes: weakref.WeakSet[subprocess.Popen[bytes]] = weakref.WeakSet()
_is_stopping = False


@contextmanager
def _reported(work: Work) -> Iterator[None]:
    try:
        yield
    except SolverFailed:
        for watcher in [] if _is_stopping else watchers:
            watcher(work, False)
        raise
    for watcher in watchers:
        watcher(work, True)


@_reported(Work.SOLVE)
def solve_in_child(
    game: Game,
    board: Board,
    cpu_seconds: float | None = None,
    *,
    positions: int | None = None,
    shortest: bool = False,
) -> Solution:
    check_budget(cpu_seconds, positions)
    terms = {"cpu_seconds": cpu_seconds, "positions": positions, "shortest": shortest}
    expected_s = cpu_seconds or (positions or 0) / _POSITIONS_PER_CPU_SECOND
    found: Solution = _ask(Work.SOLVE, game, expected_s, board=board, **terms)
    if found.verdict is Verdict.WINNABLE:
        check_win(game, board, found.line or [])
    return found


@_reported(Work.CERTIFY)
def certify_in_child(game: Game, seeds: list[str], count: int) -> list[Certificate]:
    """For the first `count` of the seeds that can be certified. Finding none is a failure."""
    expected_s = len(seeds) * CERTIFYING_POSITIONS / _POSITIONS_PER_CPU_SECOND
    found: list[Certificate] = _ask(Work.CERTIFY, game, expected_s, seeds=seeds, count=count)
    if not found:
        raise SolverFailed(f"none of {len(seeds)} deals of {game.name} could be certified")
    for seed, line in found:
        check_win(game, deal(game, seed), line)
    return found


@_reported(Work.RATE)
def difficulty_in_child(game: Game, board: Board) -> int:
    return int(_ask(Work.RATE, game, 1, board=board))


@_reported(Work.PUZZLE)
def puzzle_in_child(game: Game, seed: str, rating: int) -> ProvenPuzzle | None:
    found: ProvenPuzzle | None = _ask(Work.PUZZLE, game, 3, seed=seed, rating=rating)
    if found:
        check_win(game, found.goal.board, found.solution + found.finish)
    return found


@_reported(Work.SURVEY)
def survey_in_child(game: Game, board: Board) -> Survey:
    found: Survey = _ask(Work.SURVEY, game, 4, board=board)
    return found


@_reported(Work.PLAN)
def plan_in_child(knowledge: Knowledge, positions: int) -> list[Move]:
    expected_s = _COMPILING_S + positions / _POSITIONS_PER_CPU_SECOND
    terms = {"knowledge": knowledge, "positions": positions}
    return list(_ask(Work.PLAN, knowledge.game, expected_s, **terms))


def child_for(game: Game, stay_s: float = 0, with_proofs: bool = True) -> "Child":
    """This thread's child, started if need be, with its searches compiled.

    It stays for at least `stay_s`, even with no work. Proofs that are left out compile when needed.
    """
    with _ready_child(game, stay_s, with_proofs) as child:
        return child


def is_healthy() -> bool:
    """Whether this thread's child has started well, and is running or was stopped as idle."""
    child: Child | None = getattr(_local, "child", None)
    return child is not None and child.is_ready and (child.is_usable or child.stopped_idle)


def end_all() -> None:
    """Stops every child and forbids new ones, since worker threads run on until the exit."""
    global _is_stopping
    with _starting:
        _is_stopping = True
        for process in list(_processes):
            process.kill()
            process.wait()


def _ask(work: Work, game: Game, expected_s: float, **arguments: Any) -> Any:
    limit_s = TIME_LIMIT_S + CLOCK_SECONDS_PER_CPU_SECOND * expected_s
    with _ready_child(game, 0, with_proofs=work not in (Work.CERTIFY, Work.RATE)) as child:
        return child.ask(work, game, limit_s, **arguments)


@contextmanager
def _ready_child(game: Game, stay_s: float, with_proofs: bool) -> Iterator["Child"]:
    """A child that is ready for the game, and is not stopped while it is in use."""
    child: Child | None = getattr(_local, "child", None)
    try:
        with _reported(Work.START):
            if child is None or not child.cancel_idle_stop():
                _local.child = None
                child = _local.child = Child()
            child.prepare(game, with_proofs)
        yield child
    finally:
        if child and linger_s is not None:
            child.stop_when_idle(max(linger_s, stay_s))


class Child:
    def __init__(self) -> None:
        self._owner = os.getpid()
        self.is_ready = self._is_cached = False
        self._idle_deadline = 0.0
        self._idle_timer: threading.Timer | None = None
        self._stopped_idle = threading.Event()
        try:
            self._errors = tempfile.TemporaryFile()  # noqa: SIM115
            self.process = _start(self._errors)
        except OSError as error:
            raise SolverFailed(f"the solver could not start: {error}") from error
        # It also runs when the thread ends and drops its child, and when Python exits.
        self.stop = weakref.finalize(self, _stop, self.process, self._errors, self._owner)
        with suppress(AttributeError, OSError):  # not on Windows, nor if it has died already
            niceness = os.getpriority(os.PRIO_PROCESS, 0) + NICENESS
            os.setpriority(os.PRIO_PROCESS, self.process.pid, niceness)

    @property
    def is_usable(self) -> bool:
        return self._owner == os.getpid() and self.process.poll() is None

    @property
    def stopped_idle(self) -> bool:
        return self._stopped_idle.is_set()

    def prepare(self, game: Game, with_proofs: bool) -> None:
        self.is_ready = False
        self._is_cached = self.ask(Work.START, game, START_LIMIT_S, with_proofs=with_proofs)
        self.is_ready = True

    def stop_when_idle(self, seconds: float) -> None:
        """Keeps any later deadline. A child that would have to compile again is never stopped."""
        if self.is_usable and self._is_cached:
            now = time.monotonic()
            self._idle_deadline = max(self._idle_deadline, now + seconds)
            wait_s = min(self._idle_deadline - now, threading.TIMEOUT_MAX)
            # The timer must not hold `self`, or the child would outlive its thread.
            self._idle_timer = threading.Timer(wait_s, _stop_idle, [self._stopped_idle, self.stop])
            self._idle_timer.daemon = True
            self._idle_timer.start()

    def cancel_idle_stop(self) -> bool:
        """Returns whether the child is still running. Waits for a stop that has begun."""
        if self._idle_timer:
            self._idle_timer.cancel()
            self._idle_timer.join()
        return self.is_usable

    def ask(self, work: Work, game: Game, limit_s: float, **arguments: Any) -> Any:
        # The whole declaration goes, so any game will do. A copy lacks its cached tables.
        request = pickle.dumps((work, {"game": replace(game), **arguments}))
        timed_out = threading.Event()

        def kill_on_timeout() -> None:
            timed_out.set()
            self.process.kill()

        timer = threading.Timer(min(limit_s, threading.TIMEOUT_MAX), kill_on_timeout)
        timer.daemon = True
        try:
            timer.start()
            reply = self._exchange(request)
            if timed_out.is_set():
                raise SolverFailed(f"the solver did not answer within {limit_s:g} seconds")
            if reply is None:
                raise SolverFailed(f"the solver died: {self._exit_reason()}")
        except BaseException:
            self.stop()  # or a late reply would be taken for the next request's
            raise
        finally:
            timer.cancel()
        answer, error = reply
        if error:
            raise SolverFailed(f"the solver failed: {error}")
        return answer

    def _exchange(self, request: bytes) -> Any:
        assert self.process.stdin
        assert self.process.stdout
        try:
            self.process.stdin.write(request)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            return None

    def _exit_reason(self) -> str:
        status = self.process.wait()
        self._errors.seek(0)
        lines = self._errors.read().decode(errors="replace").strip().splitlines()
        return lines[-1] if lines else f"exit status {status}"


def _start(errors: IO[bytes]) -> subprocess.Popen[bytes]:
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    if cache := environment.get("NUMBA_CACHE_DIR"):
        environment["NUMBA_CACHE_DIR"] = str(Path(cache).resolve())
    with _starting:
        if _is_stopping:
            raise OSError("the server is stopping")
        process = subprocess.Popen(
            [sys.executable, "-m", "faceup_solver.child", str(os.getpid())],
            cwd=IMPORT_ROOT,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            process_group=0,  # Ctrl-C is for the parent, which the child then follows
        )
        _processes.add(process)
    return process


def _stop_idle(stopped: threading.Event, stop: Callable[[], object]) -> None:
    stopped.set()
    stop()


def _stop(process: subprocess.Popen[bytes], errors: IO[bytes], owner: int) -> None:
    if owner == os.getpid():  # a fork must leave its parent's child alone
        process.kill()
        process.wait()
    for stream in filter(None, (process.stdin, process.stdout, errors)):
        with suppress(OSError):
            stream.close()
