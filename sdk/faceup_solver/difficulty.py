"""How hard a deal is for a person. This loads Numba, so the site asks through `process`."""

from bisect import bisect_right
from typing import NamedTuple

from faceup_engine.board import Board
from faceup_engine.game import Game, Gap
from faceup_solver.layers import Beam
from faceup_solver.scoring import Weights
from faceup_solver.verdict import LEVELS

# Rules of thumb: play cards home, dig out low ones, use up the stock. They are separate from
# the solver's fitted weights, so that a stronger solver does not change any deal's level.
_HEURISTICS = Weights(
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
    cell=70,
    waste_over_suit=20,
)
# Cruder still: every card counts alike, and more if it covers a lower one.
_GREEDY = Weights(2, 10, 10, 5, 0, 10, 10, 5, 0, 0, 0, 20, 0, 0, cell=15)
_NOISE = 40  # the most by which a player misreads a position's score
_MAX_STEPS = 120


class _Scale(NamedTuple):
    """From benchmarks/solver_difficulty.py. Players who seldom win could not tell deals apart."""

    cuts: tuple[float, ...] = (0.2, 0.4, 0.6, 0.8)  # win rates at the quintiles of winnable deals
    beam_widths: tuple[int, ...] = (2, 4, 8, 16)  # from a hasty player to a careful one
    games_each: int = 32


_SCALES = {
    "bakers-dozen": _Scale((0.062, 0.250, 0.469, 0.716)),
    "saratoga": _Scale((0.169, 0.447, 0.656, 0.820)),
    "freecell": _Scale((0.354, 0.542, 0.667, 0.781), games_each=24),
    "good-measure": _Scale((0.050, 0.325, 0.550, 0.800), (8, 24, 72, 216), games_each=10),
    "whitehead": _Scale((0.450, 0.700, 0.875, 0.985), (8, 24, 72, 216), games_each=10),
    "klondike": _Scale((0.031, 0.297, 0.502, 0.703)),
    "klondike-draw-1": _Scale((0.034, 0.325, 0.658, 0.872)),
    "thumb-and-pouch": _Scale((0.730, 0.875, 0.945, 0.984)),
    "canfield": _Scale((0.064, 0.316, 0.570, 0.709)),
}


def plausible_win_rate(game: Game, board: Board) -> float:
    """The share of games won by players who misjudge positions, and weigh only a few lines."""
    scale, heuristics = _SCALES.get(game.slug, _Scale()), _heuristics(game)
    players = scale.beam_widths * scale.games_each
    wins = sum(
        _wins(Beam(game, board, heuristics, lines, noise=_NOISE, salt=salt))
        for salt, lines in enumerate(players)
    )
    return wins / len(players)


def difficulty(game: Game, board: Board) -> int:
    """From 1, the easiest fifth of winnable deals, to 5. A lost deal also gets 5."""
    cuts = _SCALES.get(game.slug, _Scale()).cuts
    return LEVELS[-1] - bisect_right(cuts, plausible_win_rate(game, board))


def is_trivial(game: Game, board: Board) -> bool:
    """Whether it is won by always making the move that looks best, never looking ahead."""
    return any(
        _wins(Beam(game, board, weights, width=1)) for weights in (_GREEDY, _heuristics(game))
    )


def _heuristics(game: Game) -> Weights:
    """Where anything fills a gap, players like to have one."""
    return _HEURISTICS._replace(column=30) if game.gap is Gap.ANYTHING else _HEURISTICS


def _wins(player: Beam) -> bool:
    for _ in range(_MAX_STEPS):
        if not player.advance() or player.has_won:
            break
    return player.has_won
