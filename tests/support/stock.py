"""Certified deals for test sites, which would otherwise each solve fifty as they start.

`python -m tests.support.stock` makes a new set with the real solver.
"""

import json
from functools import cache

from faceup_engine.dealing import deal
from faceup_engine.notation import format_line
from faceup_engine.variants import GAMES
from faceup_solver.certify import SeedKind, find_certified
from faceup_solver.process import certify_at_level_in_child, difficulty_in_child
from faceup_solver.verdict import LEVELS
from tests.support.tools import ROOT

FILE = ROOT / "tests/fixtures/stock.jsonl"
SECRET_DEALS, DEALS_PER_LEVEL = 32, 3


@cache
def rows():
    return [*map(json.loads, FILE.read_text().splitlines())]


@cache
def lines_by_board():
    return {deal(GAMES[row["game"]], row["seed"]): row["line"].split() for row in rows()}


def _certify(game):
    for _ in range(SECRET_DEALS):
        found = find_certified(game, SeedKind.SECRET)
        yield SeedKind.SECRET, difficulty_in_child(game, deal(game, found.seed)), found
    for level in [*LEVELS] * DEALS_PER_LEVEL:
        yield SeedKind.NUMBERED, level, certify_at_level_in_child(game, SeedKind.NUMBERED, level)


if __name__ == "__main__":
    with FILE.open("w") as file:
        for game in GAMES.values():
            for kind, level, (seed, line) in _certify(game):
                row = {"game": game.slug, "kind": kind, "level": level, "seed": seed}
                print(json.dumps({**row, "line": format_line(line)}), file=file)
