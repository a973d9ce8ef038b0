"""Plays certified deals of the hidden games with the reference bot, from views alone.

python -m benchmarks.explorer --deals 100
"""

import argparse
import statistics

from faceup_lab.bots.solver import SolverBot
from faceup_lab.evaluation.conditions import Conditions
from faceup_lab.evaluation.local_site import LocalSite
from faceup_solver.process import certify_in_child
from tests.support.relatives import HIDDEN


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the reference bot on hidden games.")
    parser.add_argument("--deals", type=int, default=100, help="of each game")
    deals = parser.parse_args().deals
    for game in HIDDEN.values():
        seeds = [f"explore-{number}" for number in range(10 * deals)]
        wins, times, actions = 0, [], []
        for seed, _ in certify_in_child(game, seeds, deals):
            result = LocalSite(Conditions(game=game.slug), seed).play(SolverBot())
            wins += result.ending == "won"
            times.append(result.elapsed_ms / 1000)
            actions.append(len(result.actions))
        print(f"{game.name}: won {wins} of {len(times)}")
        for unit, values in (("seconds", times), ("actions", actions)):
            print(f"  {unit}: median {statistics.median(values):.1f}, most {max(values):.1f}")


if __name__ == "__main__":
    main()
