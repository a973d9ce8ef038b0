"""How hard a deal is for a person. This loads Numba, so the site asks through `process`."""

from bisect import bisect_right

from faceup_engine.board import Board
from faceup_engine.dealing import deal
from faceup_engine.game import Game
from faceup_solver.beam import find_win
from faceup_solver.certify import Certificate, NoDealFound, SeedKind, random_seed
from faceup_solver.layers import Beam
from faceup_solver.scoring import Weights
from faceup_solver.search import solve
from faceup_solver.verdict import LEVELS

# Rules of thumb: play cards home, dig out low ones, use up the stock. They are kept apart from
# the solver's fitted weights, so that a stronger solver does not change any deal's level.
_INSTINCT = Weights(
    move=4,
    seated=30,
    seated_over_suit=30,
    seated_over_lower=15,
    seated_per_lower=0,
    stray=45,
    stray_over_suit=40,
    stray_over_lower=20,
    stray_per_lower=0,
    stray_per_host=0,
    per_suit=0,
    talon=60,
    talon_per_rank=0,
    stock=0,
)
_MISJUDGEMENT = 40  # the most by which a player misreads a position's score
_LINES_IN_MIND = (2, 4, 8, 16)  # from a hasty player to a careful one
_GAMES_EACH = 32
_PATIENCE = 120  # steps

# The win rates at the quintiles of winnable deals, from benchmarks/solver_difficulty.py.
_CUTS = {
    "bakers-dozen": (0.062, 0.250, 0.469, 0.716),
    "saratoga": (0.169, 0.447, 0.656, 0.820),
}
_UNMEASURED_CUTS = (0.2, 0.4, 0.6, 0.8)

_MAX_SEEDS_TRIED = 200
_CPU_SECONDS_A_SEED = 0.5


def plausible_win_rate(game: Game, board: Board) -> float:
    """The share of games won by players who misjudge positions, and weigh only a few lines."""
    players = _LINES_IN_MIND * _GAMES_EACH
    return sum(_wins(game, board, lines, salt) for salt, lines in enumerate(players)) / len(players)


def difficulty(game: Game, board: Board) -> int:
    """From 1, the easiest fifth of winnable deals, to 5. A lost deal also gets 5."""
    cuts = _CUTS.get(game.slug, _UNMEASURED_CUTS)
    return LEVELS[-1] - bisect_right(cuts, plausible_win_rate(game, board))


def find_certified_at_level(game: Game, kind: SeedKind, level: int) -> Certificate:
    """A winnable deal of that difficulty, and not one that is won by never looking ahead."""
    for _ in range(_MAX_SEEDS_TRIED):
        seed = random_seed(kind)
        board = deal(game, seed)
        if find_win(game, board, width=1) or difficulty(game, board) != level:
            continue
        if line := solve(game, board, _CPU_SECONDS_A_SEED).line:
            return Certificate(seed, line)
    raise NoDealFound(f"none of {_MAX_SEEDS_TRIED} deals of {game.name} was of level {level}")


def _wins(game: Game, board: Board, lines: int, salt: int) -> bool:
    player = Beam(game, board, _INSTINCT, lines, noise=_MISJUDGEMENT, salt=salt)
    for _ in range(_PATIENCE):
        if not player.advance() or player.has_won:
            break
    return player.has_won
