"""Keeps one solver process for each thread that asks, so that Numba is loaded only once."""

import json
import os
import subprocess
import tempfile
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from faceup_engine.game import Game
from faceup_solver.launcher import launch
from faceup_solver.outcomes import Work, reported
from faceup_solver.verdict import SolverFailed

NICENESS = 5
START_LIMIT_S = 300  # the first start compiles, perhaps on a slow and busy machine

_local = threading.local()


class Child:
    def __init__(self) -> None:
        self._owner = os.getpid()
        environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
        if cache := environment.get("NUMBA_CACHE_DIR"):
            environment["NUMBA_CACHE_DIR"] = str(Path(cache).resolve())
        try:
            self._errors = tempfile.TemporaryFile()  # noqa: SIM115
            self.process = launch(
                "faceup_solver.worker",
                str(self._owner),
                env=environment,
                stdin=subprocess.PIPE,
                stderr=self._errors,
            )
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

    def ask(self, request: dict[str, Any], limit_s: float) -> dict[str, Any]:
        overran = threading.Event()

        def cut_short() -> None:
            overran.set()
            self.process.kill()

        timer = threading.Timer(min(limit_s, threading.TIMEOUT_MAX), cut_short)
        timer.daemon = True
        try:
            timer.start()
            line = self._exchange(json.dumps(request).encode() + b"\n")
            if overran.is_set():
                raise SolverFailed(f"the solver did not answer within {limit_s:g} seconds")
            if not line.endswith(b"\n"):
                raise SolverFailed(f"the solver died: {self._last_words()}")
        except BaseException:
            self.stop()  # or a late reply would be taken for the next request's
            raise
        finally:
            timer.cancel()
        reply: dict[str, Any] = json.loads(line)
        if "error" in reply:
            raise SolverFailed(f"the solver failed: {reply['error']}")
        return reply

    def _exchange(self, request: bytes) -> bytes:
        assert self.process.stdin
        assert self.process.stdout
        try:
            self.process.stdin.write(request)
            self.process.stdin.flush()
            return bytes(self.process.stdout.readline())
        except OSError:
            return b""

    def _last_words(self) -> str:
        status = self.process.wait()
        self._errors.seek(0)
        lines = self._errors.read().decode(errors="replace").strip().splitlines()
        return lines[-1] if lines else f"exit status {status}"


@reported(Work.START)
def child_for(game: Game) -> Child:
    """This thread's child, started if need be, with its searches compiled."""
    child: Child | None = getattr(_local, "child", None)
    if child is None or not child.is_usable:
        child = _local.child = Child()
    child.ask({"ask": "prepare", "game": game.slug}, START_LIMIT_S)
    return child


def _stop(process: subprocess.Popen[bytes], errors: IO[bytes], owner: int) -> None:
    if owner == os.getpid():  # a fork must leave its parent's child alone
        process.kill()
        process.wait()
    for stream in filter(None, (process.stdin, process.stdout, errors)):
        with suppress(OSError):
            stream.close()
