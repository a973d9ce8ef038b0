"""Measures the solver: deals decided, CPU time, and length against the best known lines.

python benchmarks/solver.py --seeds 1-100 --time-limit 1
"""

import argparse
import csv
import math
import resource
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from faceup_engine.dealing import deal
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from faceup_solver.search import solve
from faceup_solver.verdict import Solution, Verdict


class Known(NamedTuple):
    verdict: Verdict
    best_length: int | None


def read_reference(game: Game) -> dict[int, Known]:
    with Path(__file__).with_name("solver_reference.csv").open(newline="") as file:
        return {
            int(row["seed"]): Known(Verdict(row["verdict"]), int(row["best_length"] or 0) or None)
            for row in csv.DictReader(file)
            if row["game"] == game.slug
        }


def wilson_interval(successes: int, trials: int, z: float = 1.96) -> tuple[float, float]:
    centre = successes + z * z / 2
    spread = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4)
    return (centre - spread) / (trials + z * z), (centre + spread) / (trials + z * z)


def report(game: Game, solutions: dict[int, Solution]) -> bool:
    """Prints the figures. False if a verdict contradicts the reference."""
    total, tally = len(solutions), Counter(found.verdict for found in solutions.values())
    won, undecided = tally[Verdict.WINNABLE], tally[Verdict.UNKNOWN]
    counts = ", ".join(f"{tally[verdict]} {verdict}" for verdict in Verdict)
    print(f"{game.name}: {total - undecided} of {total} decided ({counts})")
    if undecided:
        print("  undecided:", *(s for s in solutions if solutions[s].verdict is Verdict.UNKNOWN))

    times = sorted(found.cpu_ms for found in solutions.values())
    percentiles = (f"p{p} {times[math.ceil(total * p / 100) - 1]}" for p in (50, 90, 99, 100))
    print("  CPU ms:", ", ".join(percentiles))

    # Undecided deals count as lost for the lower end, and as won for the upper.
    low, high = wilson_interval(won, total)[0], wilson_interval(won + undecided, total)[1]
    print(f"  winnable: {low:.1%} to {high:.1%}, with 95% confidence")

    known = {seed: facts for seed, facts in read_reference(game).items() if seed in solutions}
    lengths = [
        (len(line), facts.best_length)
        for seed, facts in known.items()
        if facts.best_length and (line := solutions[seed].line)
    ]
    if lengths:
        ours, best = map(sum, zip(*lengths, strict=True))
        proven = sum(found.proven_shortest for found in solutions.values())
        print(
            f"  moves: {ours} against {best} best known ({ours / best - 1:+.2%}) "
            f"on {len(lengths)} deals; {proven} proven shortest"
        )
    contradicted = [
        seed
        for seed, facts in known.items()
        if {facts.verdict, solutions[seed].verdict} == {Verdict.WINNABLE, Verdict.UNWINNABLE}
        or (
            solutions[seed].proven_shortest
            and len(solutions[seed].line or ()) > (facts.best_length or math.inf)
        )
    ]
    print(f"  contradictions with {len(known)} reference deals:", contradicted or "none")
    return not contradicted


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the solver.")
    parser.add_argument("--game", choices=GAMES, help="default: every game")
    parser.add_argument("--seeds", default="1-100", metavar="FIRST-LAST")
    parser.add_argument("--time-limit", type=float, default=1.0, metavar="SECONDS")
    parser.add_argument("--shortest", action="store_true")
    options = parser.parse_args()
    first, last = map(int, options.seeds.split("-"))
    agrees = True
    for game in [GAMES[options.game]] if options.game else GAMES.values():
        solutions = {
            seed: solve(game, deal(game, str(seed)), options.time_limit, shortest=options.shortest)
            for seed in range(first, last + 1)
        }
        agrees &= report(game, solutions)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"Peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MiB")
    sys.exit(not agrees)


if __name__ == "__main__":
    main()
