"""Certified deals for test sites, which would otherwise each solve fifty as they start.

`python -m tests.support.stock` adds a set, by the real solver, for each game that has none.
"""

import json
import secrets
from collections import Counter
from functools import cache

from faceup_engine.dealing import deal
from faceup_engine.notation import format_line
from faceup_engine.variants import GAMES
from faceup_engine.views import view
from faceup_solver.process import certify_in_child, difficulty_in_child
from faceup_solver.verdict import LEVELS
from tests.support.tools import ROOT

FILE = ROOT / "tests/fixtures/stock.jsonl"
SECRET_DEALS, DEALS_PER_LEVEL, UNRATED_DEALS = 32, 3, 8


@cache
def rows():
    return [*map(json.loads, FILE.read_text().splitlines())]


@cache
def lines_by_board():
    """As a player sees the board."""
    games = ((GAMES[row["game"]], row) for row in rows())
    return {view(game, deal(game, row["seed"])): row["line"].split() for game, row in games}


def _certify(game):
    def level_of(found):
        return difficulty_in_child(game, deal(game, found.seed))

    secret = [f"s{secrets.token_hex(16)}" for _ in range(200)]
    for found in certify_in_child(game, secret, SECRET_DEALS):
        yield "secret", level_of(found), found
    numbered = [str(secrets.randbelow(999_999)) for _ in range(200)]
    certified, short = certify_in_child(game, numbered, 100), Counter([*LEVELS] * DEALS_PER_LEVEL)
    for found in certified[UNRATED_DEALS:]:
        if short.total() and short[level := level_of(found)]:
            short[level] -= 1
            yield "numbered", level, found
    for found in certified[:UNRATED_DEALS]:
        yield "numbered", None, found


if __name__ == "__main__":
    stocked = {row["game"] for row in rows()}
    with FILE.open("a") as file:
        for game in (game for game in GAMES.values() if game.slug not in stocked):
            for kind, level, (seed, line) in _certify(game):
                row = {"game": game.slug, "kind": kind, "level": level, "seed": seed}
                print(json.dumps({**row, "line": format_line(line)}), file=file)
