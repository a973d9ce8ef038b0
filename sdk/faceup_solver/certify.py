"""Picks out the seeds whose deals can be won, and take some thought. This loads Numba."""

from faceup_engine.dealing import deal
from faceup_engine.game import Game
from faceup_solver.budget import Budget
from faceup_solver.difficulty import is_trivial
from faceup_solver.search import decide
from faceup_solver.verdict import CERTIFYING_POSITIONS, Certificate


def certify(game: Game, seed: str) -> Certificate | None:
    """None if no win is found, or if the deal is trivial. The same on every machine."""
    board = deal(game, seed)
    if is_trivial(game, board):
        return None
    # Unlike `solve`, this lets most first deals of a new site come before the proofs compile.
    _, line = decide(game, board, Budget(positions=CERTIFYING_POSITIONS))
    return Certificate(seed, line) if line else None


def certify_some(game: Game, seeds: list[str], count: int) -> list[Certificate]:
    """For the first `count` of the seeds that can be certified, or for as many as there are."""
    found: list[Certificate] = []
    for seed in seeds:
        if len(found) < count and (certificate := certify(game, seed)):
            found.append(certificate)
    return found
