"""Starts every solver process, so that a server which is stopping can end them all."""

import subprocess
import sys
import threading
import weakref
from pathlib import Path
from typing import Any

IMPORT_ROOT = Path(__file__).resolve().parents[1]

_lock = threading.Lock()
_launched: weakref.WeakSet[subprocess.Popen[Any]] = weakref.WeakSet()
_is_stopping = False


def launch(module: str, *arguments: str, **options: Any) -> subprocess.Popen[Any]:
    with _lock:
        if _is_stopping:
            raise OSError("the server is stopping")
        process = subprocess.Popen(
            [sys.executable, "-m", module, *arguments],
            cwd=IMPORT_ROOT,
            stdout=subprocess.PIPE,
            process_group=0,  # Ctrl-C is for the parent, which the child then follows
            **options,
        )
        _launched.add(process)
    return process


def is_stopping() -> bool:
    return _is_stopping


def end_all() -> None:
    """For good: worker threads run on until the exit, and would start their next search."""
    global _is_stopping
    with _lock:
        _is_stopping = True
        for process in list(_launched):
            process.kill()
            process.wait()
