"""Measures the cuts in faceup_solver/difficulty.py, on seeds that no other benchmark uses.

python benchmarks/solver_difficulty.py --seeds 1001-1400
"""

import argparse
import statistics
import time

from faceup_engine.dealing import deal
from faceup_engine.variants import GAMES
from faceup_solver.difficulty import is_trivial, plausible_win_rate
from faceup_solver.search import prepare, solve


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the quintiles of winnable deals.")
    parser.add_argument("--seeds", default="1001-1400", metavar="FIRST-LAST")
    parser.add_argument("--game", choices=GAMES, help="default: every game")
    options = parser.parse_args()
    first, last = map(int, options.seeds.split("-"))
    for game in [GAMES[options.game]] if options.game else GAMES.values():
        prepare(game)
        rates, times = [], []
        for seed in range(first, last + 1):
            board = deal(game, str(seed))
            # These games have so many trivial deals that they would fill the easy levels.
            if game.hides_cards and is_trivial(game, board):
                continue
            started = time.process_time()
            rate = plausible_win_rate(game, board)
            times.append(time.process_time() - started)
            if rate or solve(game, board, 1).line:
                rates.append(rate)
        cuts = ", ".join(f"{cut:.3f}" for cut in statistics.quantiles(rates, n=5))
        print(f"{game.name}: {len(rates)} winnable deals, {rates.count(0)} never won")
        print(f"  quintiles of the win rate: {cuts}")
        print(f"  CPU seconds: median {statistics.median(times):.2f}, most {max(times):.2f}")


if __name__ == "__main__":
    main()
