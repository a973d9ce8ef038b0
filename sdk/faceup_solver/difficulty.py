"""How hard a deal is for a person. This loads Numba, so the site asks through `process`."""

from bisect import bisect_right

from faceup_engine.board import Board
from faceup_engine.game import Game
from faceup_solver.layers import Beam
from faceup_solver.scoring import Weights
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
# Cruder still: every card counts alike, and more if it covers a lower one.
_GREED = Weights(2, 10, 10, 5, 0, 10, 10, 5, 0, 0, 0, 20, 0, 0)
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


def plausible_win_rate(game: Game, board: Board) -> float:
    """The share of games won by players who misjudge positions, and weigh only a few lines."""
    players = _LINES_IN_MIND * _GAMES_EACH
    wins = sum(
        _wins(Beam(game, board, _INSTINCT, lines, noise=_MISJUDGEMENT, salt=salt))
        for salt, lines in enumerate(players)
    )
    return wins / len(players)


def difficulty(game: Game, board: Board) -> int:
    """From 1, the easiest fifth of winnable deals, to 5. A lost deal also gets 5."""
    cuts = _CUTS.get(game.slug, _UNMEASURED_CUTS)
    return LEVELS[-1] - bisect_right(cuts, plausible_win_rate(game, board))


def is_trivial(game: Game, board: Board) -> bool:
    """Whether it is won by always making the move that looks best, never looking ahead."""
    return any(_wins(Beam(game, board, weights, width=1)) for weights in (_GREED, _INSTINCT))


def _wins(player: Beam) -> bool:
    for _ in range(_PATIENCE):
        if not player.advance() or player.has_won:
            break
    return player.has_won
