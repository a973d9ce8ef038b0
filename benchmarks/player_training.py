"""Learns a hidden game's outlook table, by temporal differences over random deals.

python -m benchmarks.player_training --game klondike --games 200000
"""

import argparse
import time

import numpy as np

from faceup_engine.dealing import deal
from faceup_solver.compiled import int64, kernel
from faceup_solver.encoding import DECK_SIZE, HOME, NOWHERE, Array, Start, encode
from faceup_solver.lookahead import (
    Effort,
    Tree,
    face_down,
    find_lines,
    follow_best,
    new_tree,
    shuffle_into,
)
from faceup_solver.outlook import (
    ROWS,
    Network,
    describe,
    judge,
    learnt_table,
    new_network,
    table_path,
)
from tests.support.relatives import HIDDEN

BATCH, REPORT = 500, 10_000
UNITS = 16
RATE, FIRST_VISITS = 0.04, 2000  # a row's stride is the rate over the root of its visits
TRACE = 0.7  # the lambda of TD(lambda)
EFFORT = Effort(breadth=60, patience=200, nodes=3000)


@kernel
def play(
    tree: Tree, network: Network, dealt: Start, shuffles: Array, log: Array
) -> tuple[int, int]:
    """Plays a game for each shuffle, and returns the log's length and the wins.

    The log has each chosen position's rows and their number, and after a game 1 if it was won or 0.
    """
    rules, start, size, wins = tree.rules, tree.context.start, 0, 0
    for game in range(len(shuffles)):
        shuffle_into(tree, dealt, dealt.places, shuffles[game])
        tree.nodes[0]["waste"] = 0
        while True:
            hidden = face_down(rules, start, tree.places[0], int64(tree.nodes[0]["waste"]))
            chance = follow_best(tree, find_lines(tree, network)[0])
            if not (hidden and chance):
                break
            waste = int64(tree.nodes[0]["waste"])
            patterns = describe(rules, start, network, tree.places[0], waste, hidden)
            for index in range(patterns):
                log[size + index] = network.rows[index]
            log[size + patterns] = patterns
            size += patterns + 1
        log[size] = chance
        size, wins = size + 1, wins + int(chance)
    return size, wins


@kernel
def learn(network: Network, visits: Array, log: Array, rate: float) -> None:
    """Moves each outlook towards those after it, last first. Rare rows take longer strides."""
    end, target, sums = len(log), 0.0, network.sums
    while end:
        patterns = int64(log[end - 1])
        if patterns <= 1:
            end, target = end - 1, float(patterns)
            continue
        end -= patterns + 1
        for index in range(patterns):
            network.rows[index] = log[end + index]
        chance = judge(network, patterns)
        for unit in range(len(sums)):
            sums[unit] = (target - chance) * (sums[unit] > 0) * (-1 if unit & 1 else 1)
        for index in range(patterns):
            row = log[end + index]
            visits[row] += 1
            stride, weights = np.float32(rate / np.sqrt(visits[row])), network.table[row]
            for unit in range(len(sums)):
                weights[unit] += stride * sums[unit]
        target = TRACE * target + (1 - TRACE) * chance


def main() -> None:
    parser = argparse.ArgumentParser(description="Learns the table by which the player judges.")
    parser.add_argument("--game", required=True, choices=HIDDEN)
    parser.add_argument("--games", type=int, default=200_000)
    parser.add_argument("--resume", action="store_true", help="go on from the game's table")
    options = parser.parse_args()
    game, random = HIDDEN[options.game], np.random.default_rng(options.games)
    fresh = random.normal(0, 0.005, (ROWS, UNITS)).astype(np.float32)
    network = new_network(learnt_table(game) if options.resume else fresh)
    board, visits = deal(game, "1"), np.full(ROWS, float(FIRST_VISITS))
    tree, dealt = new_tree(game, board, EFFORT), encode(board)
    log = np.zeros(BATCH * DECK_SIZE * len(network.rows), np.uint16)
    cards, wins = np.flatnonzero(dealt.places != HOME), 0
    shuffles = np.tile(np.arange(NOWHERE, dtype=np.uint8), (BATCH, 1))
    for played in range(BATCH, options.games + 1, BATCH):
        shuffles[:, cards] = random.permuted(shuffles[:, cards], axis=1)
        size, won = play(tree, network, dealt, shuffles, log)
        learn(network, visits, log[:size], RATE * min(1, 2 - 2 * played / options.games))
        wins += won
        if played % REPORT == 0:
            print(f"{played:,} games, {time.process_time():.0f} s: {wins / REPORT:.1%}", flush=True)
            wins = 0
    if not options.resume:
        network.table[visits == FIRST_VISITS] = 0  # patterns that never occur
    np.savez_compressed(table_path(game), table=network.table.astype(np.float16))


if __name__ == "__main__":
    main()
