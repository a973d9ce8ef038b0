"""Games, random after three moves, that are thrown away by their fourth move from last.

`python -m tests.support.lost_lines GAME SEED` finds one, and adds it to those on file.
"""

import json
import random
import sys
from functools import cache

from faceup_engine import GAMES, deal, format_line, legal_moves, play
from faceup_engine.rules import boards_along
from faceup_solver.process import solve_in_child
from tests.support.tools import ROOT

FILE = ROOT / "tests/fixtures/lost_lines.json"


@cache
def on_file():
    return json.loads(FILE.read_text())


def find(game, seed):
    dice, opening = random.Random(1), solve_in_child(game, deal(game, seed), 10).line[:3]
    for _ in range(200):
        boards, line = boards_along(game, deal(game, seed), opening), [*opening]
        while len(line) < 40 and (options := legal_moves(game, boards[-1])):
            line.append(dice.choice(options))
            boards.append(play(game, boards[-1], line[-1])[0])
        verdicts = (solve_in_child(game, board, 0.2).verdict for board in boards)
        first, verdict = next(((n, v) for n, v in enumerate(verdicts) if v != "winnable"), (0, ""))
        if verdict == "unwinnable" and 3 < first <= len(line) - 3:
            return format_line(line[: first + 3])
    raise AssertionError("random play never threw the game away")


def add(slug, seed):
    found = {f"{slug} {seed}": find(GAMES[slug], seed)}
    FILE.write_text(json.dumps(on_file() | found, indent=0) + "\n")


if __name__ == "__main__":
    add(*sys.argv[1:])
