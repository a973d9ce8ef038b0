"""Which of a run's lost deals could be won, by a player who knew every card."""

import sys
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tqdm import tqdm

from faceup_engine.dealing import deal
from faceup_engine.game import Game
from faceup_lab.evaluation.results import Ending, Result
from faceup_sdk.missing import NotInstalled

_POSITIONS = 1_000_000  # for each deal


class Losses(NamedTuple):
    winnable: int
    unwinnable: int
    unknown: int


def sort_losses(game: Game, runs: Sequence[Sequence[Result]]) -> list[Losses | None]:
    """For each bot's games. Without the solver there is no answer."""
    try:
        from faceup_solver.process import solve_in_child  # noqa: PLC0415
        from faceup_solver.verdict import SolverFailed  # noqa: PLC0415
    except NotInstalled:
        return [None] * len(runs)
    verdicts = {each.seed: "winnable" for run in runs for each in run if each.ending is Ending.WON}
    seeds = [each.seed for each in runs[0] if each.seed not in verdicts]
    try:
        for seed in tqdm(seeds, "Solving lost deals", unit="deal", mininterval=10, delay=10):
            verdicts[seed] = solve_in_child(game, deal(game, seed), positions=_POSITIONS).verdict
    except (KeyboardInterrupt, SolverFailed) as error:  # the games' results are worth keeping
        print(f"Some lost deals are left undecided: {str(error) or 'stopped'}", file=sys.stderr)
    counts = (
        Counter(verdicts.get(each.seed, "unknown") for each in run if each.ending is not Ending.WON)
        for run in runs
    )
    return [Losses(*(count[verdict] for verdict in Losses._fields)) for count in counts]
