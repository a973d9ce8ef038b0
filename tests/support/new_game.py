"""`python -m tests.support.new_game SLUG` writes the test data that a newly declared game needs.

Its reference deals come from this engine and solver, so they only guard against later changes.
Replace them with another program's if there is one, as was done for the games that are here.
"""

import json
import subprocess
import sys
from random import Random

from faceup_engine import GAMES, deal, format_line, legal_moves, play
from faceup_solver.process import solve_in_child
from tests.support import lost_lines
from tests.support.deals import first_seed
from tests.support.tools import ROOT

SEEDS, SOLVER_SECONDS, LONGEST_WALK = range(1, 101), 5, 60


def reference_row(game, seed):
    start = deal(game, seed)
    solution = solve_in_child(game, start, SOLVER_SECONDS)
    board, dice, walk, choices = start, Random(seed), [], []
    while len(walk) < LONGEST_WALK and (moves := legal_moves(game, board)):
        walk.append(dice.choice(moves))
        choices.append(len(moves))
        board, _ = play(game, board, walk[-1])
    return {
        "seed": seed,
        "board": start.to_json(),
        "verdict": solution.verdict,
        "best_line": format_line(solution.line) if solution.line else None,
        "walk": format_line(walk),
        "choices": choices,
        "after_walk": board.to_json(),
    }


if __name__ == "__main__":
    (slug,) = sys.argv[1:]
    game, file = GAMES[slug], ROOT / f"tests/fixtures/{slug}.jsonl"
    if not file.exists():
        file.write_text("".join(f"{json.dumps(reference_row(game, str(n)))}\n" for n in SEEDS))
    lost_lines.add(slug, first_seed(slug))
    for module in ("tests.support.stock", "tests.solver.endgames"):
        subprocess.run([sys.executable, "-m", module], check=True)
