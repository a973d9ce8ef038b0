"""Ends the solver processes that this one started, from whichever thread."""

import gc
import subprocess
import sys
import time
from typing import Any

_LAUNCH_S = 0.05


def end_all() -> None:
    """For a process that is about to exit: it can start no child afterwards."""
    # The worker threads run on until the exit, and would start their next search.
    sys.addaudithook(_refuse_launch)
    time.sleep(_LAUNCH_S)
    # Python keeps no list of its children, and /proc is not everywhere.
    for child in gc.get_objects():
        if type(child) is subprocess.Popen and getattr(child, "pid", None):
            child.kill()
            child.wait()


def _refuse_launch(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "subprocess.Popen":
        raise OSError("the server is stopping")
