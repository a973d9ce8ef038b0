"""Fits the weights in faceup_solver/scoring.py, on seeds that no benchmark uses.

python benchmarks/solver_weights.py saratoga winning
"""

import argparse
import itertools
from collections.abc import Iterator

import numpy as np

from faceup_engine.board import Board
from faceup_engine.dealing import deal
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from faceup_solver.layers import Beam
from faceup_solver.scoring import Weights, style_for

POPULATION, ELITE = 20, 5
# What a deal that the beam fails to win counts as, in moves more than the best line found.
FAILURE = {"winning": 100, "shortening": 15}


def winning_length(game: Game, board: Board, weights: Weights, width: int) -> float:
    beam = Beam(game, board, weights, width)
    while beam.advance():
        pass
    return beam.limit if beam.has_won else np.inf


def training_deals(game: Game) -> Iterator[Board]:
    return (deal(game, f"fit-{number}") for number in itertools.count())


def rounded(values: np.ndarray) -> Weights:
    return Weights(*(round(value) for value in values.tolist()))


def main() -> None:
    parser = argparse.ArgumentParser(description="Fits the solver's weights.")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("aim", choices=FAILURE)
    parser.add_argument("--width", type=int, default=32)
    parser.add_argument("--deals", type=int, default=150, help="fresh ones in each generation")
    parser.add_argument("--generations", type=int, default=20)
    options = parser.parse_args()
    game, random = GAMES[options.game], np.random.default_rng(0)
    deals = training_deals(game)
    mean = np.array(getattr(style_for(game), options.aim), float)
    for generation in range(options.generations):
        spread = (2 + np.abs(mean) / 4) * (1 - 0.6 * generation / options.generations)
        nudges = random.normal(size=(POPULATION // 2, len(mean))) * spread
        trials = np.concatenate([mean + nudges, mean - nudges])
        lengths = np.array(
            [
                [winning_length(game, board, rounded(trial), options.width) for trial in trials]
                for board in itertools.islice(deals, options.deals)
            ]
        )
        lengths = lengths[np.isfinite(lengths).any(axis=1)]
        excess = np.minimum(lengths - lengths.min(axis=1, keepdims=True), FAILURE[options.aim])
        mean = trials[np.argsort(excess.mean(axis=0))[:ELITE]].mean(axis=0)
        won = np.isfinite(lengths).mean()
        print(f"won {won:.1%}, excess {excess.mean():.1f}:", tuple(rounded(mean)), flush=True)


if __name__ == "__main__":
    main()
