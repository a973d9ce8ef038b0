"""The solver's process: answers each line of JSON with another, while its parent lives."""

import json
import os
import queue
import sys
import threading
import time
from typing import Any

from faceup_engine.board import Board
from faceup_engine.notation import format_line
from faceup_engine.variants import GAMES
from faceup_solver.certify import SeedKind
from faceup_solver.difficulty import difficulty, find_certified_at_level
from faceup_solver.search import prepare, solve

_PARENT_CHECK_S = 0.2


def answer(request: dict[str, Any]) -> dict[str, Any]:
    game = GAMES[request["game"]]
    match request["ask"]:
        case "prepare":
            prepare(game)
            return {}
        case "solve":
            board = Board.from_json(request["board"])
            found = solve(game, board, request["cpu_seconds"], shortest=request["shortest"])
            line = None if found.line is None else format_line(found.line)
            return {**found._asdict(), "line": line}
        case "difficulty":
            return {"level": difficulty(game, Board.from_json(request["board"]))}
        case "certify":
            seed, moves = find_certified_at_level(game, SeedKind(request["kind"]), request["level"])
            return {"seed": seed, "line": format_line(moves)}
    raise ValueError(f"unknown request {request['ask']!r}")


def _read(requests: queue.SimpleQueue[str]) -> None:
    """Reading goes on during a search, because the end of input means that the parent is gone."""
    for line in sys.stdin:
        requests.put(line)
    os._exit(0)


def _watch(parent: int) -> None:
    """A fork of the parent holds the input open, so its end alone cannot be relied on."""
    while os.getppid() == parent:
        time.sleep(_PARENT_CHECK_S)
    os._exit(0)


def main() -> None:
    requests = queue.SimpleQueue[str]()
    threading.Thread(target=_read, args=[requests], daemon=True).start()
    if os.name == "posix":
        threading.Thread(target=_watch, args=[int(sys.argv[1])], daemon=True).start()
    replies, sys.stdout = sys.stdout, sys.stderr  # a stray print must not pass for a reply
    while True:
        request = json.loads(requests.get())
        try:
            reply = answer(request)
        except Exception as error:
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
