"""The solver's process: answers the requests of `process`, for as long as its parent lives."""

import gc
import os
import pickle
import queue
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from faceup_engine.game import Game
from faceup_solver import compiled
from faceup_solver.certify import certify_some
from faceup_solver.difficulty import difficulty
from faceup_solver.player import plan
from faceup_solver.puzzles.making import make_puzzle
from faceup_solver.search import prepare, prepare_beams, solve
from faceup_solver.survey import survey
from faceup_solver.verdict import Work

_PARENT_CHECK_S = 0.2


def _start(game: Game, with_proofs: bool) -> bool:
    """Says whether the next process will find the searches compiled."""
    (prepare if with_proofs else prepare_beams)(game)
    return compiled.is_kept_on_disk


_FUNCTIONS: dict[Work, Callable[..., Any]] = {
    Work.START: _start,
    Work.CERTIFY: certify_some,
    Work.SOLVE: solve,
    Work.RATE: difficulty,
    Work.PUZZLE: make_puzzle,
    Work.SURVEY: survey,
    Work.PLAN: lambda game, **terms: plan(**terms),
}


def _read(requests: queue.SimpleQueue[Any]) -> None:
    """Reading goes on during a search, because the end of input means that the parent is gone."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    except EOFError:
        os._exit(0)
    except Exception as error:
        print(f"it cannot read a request: {error!r}", file=sys.stderr, flush=True)
        os._exit(1)


def _watch(parent: int) -> None:
    """A fork of the parent holds the input open, so its end alone cannot be relied on."""
    while os.getppid() == parent:
        time.sleep(_PARENT_CHECK_S)
    os._exit(0)


def main() -> None:
    gc.freeze()  # compiling makes much garbage, and each collection would walk all that is loaded
    requests = queue.SimpleQueue[Any]()
    threading.Thread(target=_read, args=[requests], daemon=True).start()
    if os.name == "posix":
        threading.Thread(target=_watch, args=[int(sys.argv[1])], daemon=True).start()
    replies, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not pass for a reply
    while True:
        work, arguments = requests.get()
        reply: tuple[object, str | None]  # the answer, or else what went wrong
        try:
            reply = _FUNCTIONS[work](**arguments), None
        except Exception as error:
            reply = None, f"{type(error).__name__}: {error}"
        replies.write(pickle.dumps(reply))
        replies.flush()


if __name__ == "__main__":
    main()
