"""FreeCell's solver beside Debian's Freecell Solver (freecell-solver-bin), deal by deal.

python benchmarks/solver_peer.py --seeds 1-100
"""

import argparse
import re
import resource
import shutil
import statistics
import subprocess
import sys
import time
from functools import cache
from typing import NamedTuple

from faceup_engine import Area, Board, Carried, Move, deal, play
from faceup_engine.variants import FREECELL
from faceup_solver.search import prepare, solve

PEER = ("fc-solve", "--load-config", "lg", "--display-moves", "-")
PEER_MOVE = re.compile(r"Move (?:a|(\d+)) cards? from (\w+) (\d) to (?:the )?(\w+) ?(\d?)")
WON_ALREADY = "Foundations: C-K D-K H-K S-K\n" + ":\n" * len(FREECELL.column_sizes)


class Result(NamedTuple):
    cpu_ms: float
    moves: int
    single_cards: int


@cache
def single_moves(cards: int, cells: int, gaps: int) -> int:
    """The fewest that carry a run across, by way of free cells and other empty columns."""
    if cards <= cells + 1:
        return 2 * cards - 1
    half = (cells + 1) << gaps - 1
    return min(
        2 * single_moves(parked, cells, gaps - 1) + single_moves(cards - parked, cells, gaps - 1)
        for parked in range(max(1, cards - half), min(half, cards - 1) + 1)
    )


def in_single_cards(board: Board, line: list[Move] | list[str]) -> int:
    total = 0
    for move in line:
        after, step = play(FREECELL, board, move)
        assert isinstance(step, Carried)
        if step.target.area is Area.COLUMN:
            before, now = (each.tableau[step.target.number - 1] for each in (board, after))
            gaps = board.tableau.count(()) - (not before)
            total += single_moves(len(now) - len(before), board.cells.count(None), gaps)
        else:
            total += 1
        board = after
    assert board.is_won
    return total


def ours(board: Board) -> Result:
    started = time.process_time()
    line = solve(FREECELL, board, 20).line or []
    cpu_ms = 1000 * (time.process_time() - started)
    return Result(cpu_ms, len(line), in_single_cards(board, line))


def run_peer(text: str) -> tuple[float, str]:
    def spent() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    started = spent()
    output = subprocess.run(PEER, input=text + "\n", capture_output=True, text=True, check=True)
    return 1000 * (spent() - started), output.stdout


def peer(board: Board) -> Result:
    """Its line names places, from 0. The engine replays it."""
    cpu_ms, output = run_peer(board.to_text())
    line, position = list[str](), board
    for count, source, origin, target, number in PEER_MOVE.findall(output):
        if source == "stack":
            card = position.tableau[int(origin)][-int(count or 1)]
        else:
            card = position.cells[int(origin)] or ""
        place = f"{'C' if target == 'freecell' else ''}{int(number) + 1}" if number else "F"
        line.append(f"{card}-{place}")
        position, _ = play(FREECELL, position, line[-1])
    return Result(cpu_ms, len(line), in_single_cards(board, line))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the solver beside Freecell Solver.")
    parser.add_argument("--seeds", default="1-100", metavar="FIRST-LAST", help="winnable ones")
    first, last = map(int, parser.parse_args().seeds.split("-"))
    if not shutil.which(PEER[0]):
        sys.exit("This needs fc-solve: install Debian's freecell-solver-bin.")
    prepare(FREECELL)
    boards = [deal(FREECELL, seed) for seed in range(first, last + 1)]
    rows = [(ours(board), peer(board), run_peer(WON_ALREADY)[0]) for board in boards]
    own, other, starts = zip(*rows, strict=True)
    medians = []
    for name, results in (("FaceUp", own), ("Freecell Solver", other)):
        cpu_ms, moves, cards = map(statistics.median, zip(*results, strict=True))
        medians.append(cpu_ms)
        print(f"{name}: medians of {cpu_ms:.1f} CPU ms, {moves} moves and {cards} single cards")
    start = statistics.median(starts)
    shorter = sum(one.single_cards < two.single_cards for one, two in zip(own, other, strict=True))
    print(f"Time: {medians[0] / medians[1]:.1f} times Freecell Solver's (target: at most 1)")
    print(f"  {medians[0] / (medians[1] - start):.1f} times, without its {start:.1f} ms to start")
    print(f"Shorter on {shorter} of {len(boards)} deals")


if __name__ == "__main__":
    main()
