"""Keeps a bot in a process of its own, where nothing that it does can stop the run."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from faceup_lab.errors import CannotPlay, own_place
from faceup_lab.evaluation.conditions import Conditions
from faceup_lab.evaluation.local_site import LocalSite
from faceup_lab.evaluation.results import Ending, Result
from faceup_sdk.missing import NotInstalled

JOURNAL, STACKS, GAME_GROUP = "journal.jsonl", "stacks.txt", "group.txt"
LOAD_LIMIT_S = 300
_GRACE_S = 3  # for the child's own watchdog, which can say where the bot was
_WATCH_EVERY_S = 0.1
_OUTPUT_KEPT = 4000  # bytes, from the end
_OUTPUT_ON_DISK = 1_000_000
_ESCAPED_LETTER = re.compile(r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4})")  # as faulthandler writes a path
# Each core has a game of its own, and a pool of threads would not survive a fork.
_ONE_THREAD_ENV = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_REPEATABLE_ENV = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:backslashreplace"}


class Worker:
    def __init__(self, name: str, conditions: Conditions) -> None:
        self._name, self._conditions = name, conditions
        self._scratch = TemporaryDirectory(prefix="faceup-eval-", ignore_cleanup_errors=True)
        self._folder = Path(self._scratch.name)
        self._output, self._tail = TemporaryFile(buffering=0), b""  # noqa: SIM115
        self._was_cut_off, self.source_digest = False, ""
        self.is_loaded = self.is_reusable = self._plays_again = False
        # With -P, no file in the author's folder can stand in for one of Python's own.
        python = [sys.executable, "-P", "-u", "-m", "faceup_lab.evaluation.child"]
        self._process = subprocess.Popen(
            [*python, name, self._folder, json.dumps(asdict(conditions))],
            env={**_ONE_THREAD_ENV, **os.environ, **_REPEATABLE_ENV},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._output,
            start_new_session=True,  # Ctrl-C is for the parent, and the group ends as one
        )

    def load(self) -> None:
        reply = self._reply(LOAD_LIMIT_S)
        if reply is None:
            _, reason = self._exit_reason(None, LOAD_LIMIT_S)
            raise CannotPlay(f"{self._name} could not be loaded: {reason}{self._last_output()}")
        if "error" in reply:
            kind = NotInstalled if reply["lacks_extra"] else CannotPlay
            raise kind(reply["error"] + self._last_output())
        self.is_loaded = self.is_reusable = True
        self._plays_again, self.source_digest = reply["plays_again"], reply["source"]
        self._take_output()

    def play(self, seed: str) -> Result:
        assert self._process.stdin
        for name in (JOURNAL, STACKS):
            (self._folder / name).write_bytes(b"")
        started = time.perf_counter()
        with suppress(OSError):  # it has died, which the missing reply will show
            self._process.stdin.write(f"{seed}\n".encode())
            self._process.stdin.flush()
        reply = self._reply(self._conditions.time_limit_s)
        self._end_game_group()
        self.is_reusable = self._plays_again and reply is not None
        elapsed_ms = round(1000 * (time.perf_counter() - started), 1)
        result = self._read_journal(seed, reply and reply["status"], elapsed_ms)
        return self._with_output(result, self._take_output())

    def kill(self) -> None:
        """With whatever the bot has started. Any thread may call this."""
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._end_game_group()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._output, self._scratch, self._process:
            pass

    def _end_game_group(self) -> None:
        """What a bot started in one game must not take the next one's time, or print in it."""
        file = self._folder / GAME_GROUP
        with suppress(OSError, ValueError):
            group = int(file.read_text())
            file.unlink()
            os.killpg(group, signal.SIGKILL)

    def _reply(self, limit_s: float) -> Any:
        """None if the process has ended."""
        assert self._process.stdout
        deadline, answered = time.monotonic() + limit_s + _GRACE_S, threading.Event()

        def watch() -> None:
            while not answered.wait(_WATCH_EVERY_S):
                if os.fstat(self._output.fileno()).st_size > _OUTPUT_ON_DISK:
                    self._tail = self._take_output()
                self._was_cut_off = time.monotonic() > deadline
                # What the bot started may hold the pipe open after its death.
                if self._was_cut_off or self._process.poll() is not None:
                    self.kill()

        watcher = threading.Thread(target=watch)
        watcher.start()
        line = self._process.stdout.readline()
        answered.set()
        watcher.join()
        return json.loads(line) if line.endswith(b"\n") else None

    def _take_output(self) -> bytes:
        self._output.seek(max(0, os.fstat(self._output.fileno()).st_size - _OUTPUT_KEPT))
        tail, self._tail = self._tail + self._output.read(_OUTPUT_KEPT), b""
        self._output.seek(0)
        self._output.truncate(0)
        return tail[-_OUTPUT_KEPT:]

    def _last_output(self) -> str:
        lines = self._take_output().decode(errors="replace").strip().splitlines()
        return f". It last printed: {lines[-1]}" if lines else ""

    def _with_output(self, result: Result, output: bytes) -> Result:
        result = replace(result, output=output.decode(errors="replace"))
        if output and not (self._conditions.may_print or result.ending.is_failure):
            return replace(result, ending=Ending.PRINTED, reason="it printed, under --no-print")
        return result

    def _read_journal(self, seed: str, status: int | None, elapsed_ms: float) -> Result:
        *lines, _unfinished = (self._folder / JOURNAL).read_text().split("\n")
        if lines and (fields := json.loads(lines[-1]).get("result")):
            return Result(**{**fields, "ending": Ending(fields["ending"])})
        site = LocalSite(self._conditions, seed)
        site.apply([action for line in lines for action in json.loads(line)["batch"]])
        ending, reason = self._exit_reason(status, self._conditions.time_limit_s)
        return replace(site.result(ending, reason), elapsed_ms=elapsed_ms)

    def _exit_reason(self, status: int | None, limit_s: float) -> tuple[Ending, str]:
        stacks = ""
        with suppress(OSError):
            stacks = (self._folder / STACKS).read_text(errors="replace")
        main_thread = stacks.rpartition("(most recent call first)")[2]
        main_thread = _ESCAPED_LETTER.sub(lambda code: chr(int(code[0][2:], 16)), main_thread)
        place = own_place(re.findall(r'File "(.*)", line (\d+)', main_thread))
        if stacks.startswith("Timeout") or self._was_cut_off:
            return Ending.TIME_LIMIT, f"it was still running after {limit_s:g} s{place}"
        if status is None:
            self.kill()
            status = self._process.wait()
        how = (
            f"exited with status {status}" if status >= 0 else f"died: {signal.strsignal(-status)}"
        )
        return Ending.CRASH, f"its process {how}{place}"
