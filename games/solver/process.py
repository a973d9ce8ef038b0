"""Runs the search in a child process, so that it never holds up moves for the interpreter lock."""

import os
import subprocess
import sys
from pathlib import Path

from games.engine.game import Game
from games.engine.notation import format_line, parse_line
from games.engine.variants import GAMES
from games.solver.certify import Certificate, NoDealFound, SeedKind, find_certified

TIME_LIMIT_S = 60
_IMPORT_ROOT = Path(__file__).resolve().parents[2]


def certify_in_child(game: Game, kind: SeedKind) -> Certificate:
    try:
        child = subprocess.run(
            [sys.executable, "-m", __name__, game.slug, kind],
            cwd=_IMPORT_ROOT,
            capture_output=True,
            text=True,
            timeout=TIME_LIMIT_S,
            check=True,
        )
    except subprocess.CalledProcessError as error:
        raise NoDealFound(f"the solver failed: {error.stderr.strip()}") from error
    except (subprocess.TimeoutExpired, OSError) as error:
        raise NoDealFound(f"the solver did not answer: {error}") from error
    seed, line = child.stdout.split(maxsplit=1)
    certificate = Certificate(seed, parse_line(line))
    if not certificate.holds(game):
        raise NoDealFound("the solver's line does not win when the engine replays it")
    return certificate


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(5)
    found = find_certified(GAMES[sys.argv[1]], SeedKind(sys.argv[2]))
    print(found.seed, format_line(found.line))
