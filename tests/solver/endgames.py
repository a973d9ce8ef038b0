"""Seeded endgames of many declarations, and what brute force through the engine says of them.

That takes minutes, so its answers are on file. `python -m tests.solver.endgames` adds those of
new cases, and FACEUP_TEST_ENDGAMES=600 has the tests work out that many afresh.
"""

import json
import os
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

from faceup_engine.game import Build, Gap, Passes
from faceup_engine.variants import (
    BAKERS_DOZEN,
    CANFIELD,
    FREECELL,
    GOOD_MEASURE,
    KLONDIKE,
    KLONDIKE_DRAW_1,
    SARATOGA,
    THUMB_AND_POUCH,
    WHITEHEAD,
)
from tests.solver.positions import TooLarge, fewest_moves, random_endgame
from tests.support.tools import ROOT

FILE = ROOT / "tests/fixtures/endgames.jsonl"
ON_FILE, MOST_POSITIONS = 160, 1500
TOO_LARGE = -1


def narrowed(game, columns, **changes):
    rest = sum(game.column_sizes) - (columns - 1)
    return replace(game, column_sizes=(*[1] * (columns - 1), rest), **changes)


# Fewer columns make losses common and brute force quick. The mixed declarations check that
# each pruning rule depends on the right field.
CASES = {
    "bakers-dozen": (BAKERS_DOZEN, 13),
    "bakers-dozen-narrow": (narrowed(BAKERS_DOZEN, 5), 17),
    "saratoga": (SARATOGA, 7),
    "saratoga-narrow": (narrowed(SARATOGA, 3), 12),
    "no-return": (narrowed(SARATOGA, 4, foundation_return=False), 14),
    "single-cards": (narrowed(SARATOGA, 3, run=None, draw_count=2), 11),
    "any-suit-runs": (
        narrowed(SARATOGA, 3, build=Build.ANY_SUIT, run=Build.ANY_SUIT, foundation_return=False),
        11,
    ),
    "no-gaps": (narrowed(SARATOGA, 4, gap=Gap.NOTHING), 12),
    "good-measure-narrow": (narrowed(GOOD_MEASURE, 6), 16),
    "freecell-narrow": (narrowed(FREECELL, 3, cells=1), 17),
    "whitehead-narrow": (narrowed(WHITEHEAD, 2), 10),
    "klondike-narrow": (narrowed(KLONDIKE, 3), 12),
    "klondike-draw-1-narrow": (narrowed(KLONDIKE_DRAW_1, 3), 11),
    "thumb-and-pouch-narrow": (narrowed(THUMB_AND_POUCH, 2), 10),
    "canfield-narrow": (narrowed(CANFIELD, 2), 15),
    "hidden-no-return": (narrowed(KLONDIKE, 4, foundation_return=False), 15),
    "other-suit": (narrowed(THUMB_AND_POUCH, 2, foundation_return=False), 13),
    "other-suit-kings": (narrowed(THUMB_AND_POUCH, 3, gap=Gap.KING, foundation_return=False), 13),
    "reserve-and-three": (narrowed(CANFIELD, 3), 17),
    "two-cells": (narrowed(FREECELL, 2, cells=2), 15),
    "room-without-cells": (narrowed(FREECELL, 4, cells=0), 16),
    "cells-and-free-runs": (narrowed(FREECELL, 3, cells=1, run_needs_room=False), 16),
    "cells-and-kings": (narrowed(SARATOGA, 2, cells=1, run_needs_room=True), 11),
    "same-suit": (narrowed(FREECELL, 3, cells=1, build=Build.SAME_SUIT, run=Build.SAME_SUIT), 17),
    "one-pass-of-threes": (narrowed(SARATOGA, 3, passes=Passes.ONE), 12),
    "open-gaps": (narrowed(SARATOGA, 2, gap=Gap.ANYTHING), 13),
    "suit-runs": (narrowed(WHITEHEAD, 2, build=Build.ANY_SUIT, foundation_return=False), 13),
}


def boards_of(name):
    (game, size), random = CASES[name], Random(name)
    while True:
        yield random_endgame(game, random, random.randint(size - 3, size))


def work_out(name, count):
    for board in islice(boards_of(name), count):
        try:
            yield fewest_moves(CASES[name][0], board, MOST_POSITIONS)
        except TooLarge:
            yield TOO_LARGE


@cache
def on_file():
    return dict(map(json.loads, FILE.read_text().splitlines()))


@cache
def endgames(name):
    """Each is a board and its fewest moves to a win, or None if it is lost."""
    afresh = int(os.environ.get("FACEUP_TEST_ENDGAMES", "0"))
    answers = work_out(name, afresh) if afresh else on_file()[name]
    pairs = zip(boards_of(name), answers, strict=False)
    return [(board, fewest) for board, fewest in pairs if fewest != TOO_LARGE]


if __name__ == "__main__":
    with FILE.open("a") as file:
        for name in (name for name in CASES if name not in on_file()):
            row = json.dumps([name, [*work_out(name, ON_FILE)]], separators=",:")
            print(row, file=file, flush=True)
