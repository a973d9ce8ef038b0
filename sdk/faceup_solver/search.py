"""Decides a position within a budget. Importing this loads Numba."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple, cast

import numpy as np

from faceup_engine.board import AnyBoard, Board
from faceup_engine.cards import DECK, FACE_DOWN, KING
from faceup_engine.dealing import deal
from faceup_engine.game import Game
from faceup_engine.notation import Move
from faceup_engine.public import as_game
from faceup_solver.budget import Budget
from faceup_solver.cache_check import checked_cache
from faceup_solver.compiled import compile_lock
from faceup_solver.encoding import DECK_SIZE, Array
from faceup_solver.expansion import STEP, expand
from faceup_solver.layers import MAX_WIDTH, NO_LIMIT, Beam
from faceup_solver.lines import seat_floating_cards, tidy_line
from faceup_solver.proof import Proof
from faceup_solver.relaxation import Outcome, Relaxation, allows_sifting, is_relaxation_exact
from faceup_solver.scoring import Weights, style_for
from faceup_solver.verdict import Solution, Verdict

GROWTH = 4
# Spent looking for a proof of a loss, for each unit spent looking for a win.
# A deal that two beams have failed to win is most likely lost.
FIRST_PROOF_SHARE, LATER_PROOF_SHARE = 3, 12
# A pass that is no wider than the last adds this much noise to its scores, so as to differ.
NOISE = 24
_MOVES_BETWEEN_TRIES, _FINISHING_WIDTH = 6, 64


def solve(
    game: Game | str,
    board: AnyBoard,
    cpu_seconds: float | None = None,
    *,
    positions: int | None = None,
    shortest: bool = False,
) -> Solution:
    """Stops at the first win, or with `shortest` spends the rest of the budget on shorter ones.

    The budget is `cpu_seconds` or else `positions`, which gives the same result on any machine.
    """
    game, board = as_game(game), Board.of(board)
    require_every_card(board)
    prepare(game)
    budget = Budget(cpu_seconds, positions)
    verdict, line = (Verdict.WINNABLE, []) if board.is_won else decide(game, board, budget)
    proven_shortest = False
    if line is not None:
        proven_shortest = len(line) == len(DECK) - board.cards_home
        if shortest and not proven_shortest:
            *_, (line, proven_shortest) = shorter_lines(game, board, line, budget)
    cpu_ms = round(1000 * budget.seconds_used)
    return Solution(verdict, line, proven_shortest, cpu_ms, budget.positions_used)


def require_every_card(board: Board) -> None:
    if any(FACE_DOWN in pile for pile in (*board.tableau, board.stock, board.waste, board.reserve)):
        raise ValueError(f"The solver needs every card, and this board is a view, with {FACE_DOWN}")


@cache
def prepare_beams(game: Game) -> None:
    """Compiles what most wins need, or loads it from disk, so that no deal's budget pays for it."""
    beam = Beam(game, deal(game, "1"), style_for(game).winning, width=1, is_hasty=True)
    with compiling():
        beam.advance()
        tidy_line(game, Board((), (KING,) * 4), [])


@cache
def prepare(game: Game) -> None:
    """The proofs of losses too."""
    prepare_beams(game)
    relaxation = Relaxation(game, deal(game, "1"))
    with compiling():
        relaxation.grow()
        relaxation.advance(0)
        if allows_sifting(game):
            relaxation.sift(np.zeros(0, STEP), np.zeros((0, DECK_SIZE), np.uint8), 0)


@contextmanager
def compiling() -> Iterator[None]:
    with compile_lock(), checked_cache(cast(Any, expand).stats.cache_path):
        yield


def decide(game: Game, board: Board, budget: Budget) -> tuple[Verdict, list[Move] | None]:
    """Alternates ever wider beams, which look for a win, with searches of the relaxed game.

    It compiles each when it first needs it, so `prepare` before starting a budget in seconds.
    """
    prepare_beams(game)
    passes, proof = _Passes(game, board, budget, favours_variety=True), Proof(game, board, budget)
    is_won, share = False, FIRST_PROOF_SHARE
    while budget.left > 0:
        found = passes.run(style_for(game).winning, sift=proof.sift if proof.can_sift else None)
        if found.line is not None:
            return Verdict.WINNABLE, found.line
        if found.is_exhaustive:
            return Verdict.UNWINNABLE, None
        if is_won:  # the beam ran once more, because its lines are shorter
            break
        prepare(game)
        outcome = proof.search(share * passes.last_cost)
        if outcome is Outcome.LOST:
            return Verdict.UNWINNABLE, None
        is_won, share = outcome is Outcome.WON and is_relaxation_exact(game), LATER_PROOF_SHARE
    if is_won:
        return Verdict.WINNABLE, _follow(game, board, proof.relaxation, budget)
    return Verdict.UNKNOWN, None


def _follow(game: Game, board: Board, relaxation: Relaxation, budget: Budget) -> list[Move]:
    """The relaxed game's win is long, so it is followed only until a narrow beam can finish."""
    placements = []
    for placement, position in seat_floating_cards(game, board, relaxation.winning_path()):
        placements.append(placement)
        if len(placements) % _MOVES_BETWEEN_TRIES == 0:
            beam = Beam(game, position, style_for(game).winning, _FINISHING_WIDTH)
            run_within(beam, budget)
            if beam.has_won:
                return tidy_line(game, board, placements + beam.winning_placements())
    return tidy_line(game, board, placements)


def run_within(beam: Beam, budget: Budget) -> bool:
    """False if the budget ran out first."""
    while budget.spend(beam.size):
        if not beam.advance():
            return True
    return False


def shorter_lines(
    game: Game, board: Board, line: list[Move], budget: Budget
) -> Iterator[tuple[list[Move], bool]]:
    """The shortest line at first and after each pass, and whether none can be shorter."""
    passes, keeps_lengths = _Passes(game, board, budget), False
    yield line, False
    while budget.left > 0:
        found = passes.run(style_for(game).shortening, len(line), keeps_lengths)
        line = found.line or line
        yield line, (is_proven := found.is_exhaustive and found.keeps_lengths)
        if is_proven:
            return
        keeps_lengths |= found.is_exhaustive


class _Found(NamedTuple):
    line: list[Move] | None
    is_exhaustive: bool
    keeps_lengths: bool


class _Passes:
    """Runs beams one after another, each as much wider as the budget allows."""

    def __init__(
        self, game: Game, board: Board, budget: Budget, favours_variety: bool = False
    ) -> None:
        self._game, self._board, self._budget = game, board, budget
        self._favours_variety = favours_variety
        self._width = self._salt = 0
        self.last_cost = 0.0

    def run(
        self,
        weights: Weights,
        limit: int = NO_LIMIT,
        keeps_lengths: bool = False,
        sift: Callable[[Array, Array], int] | None = None,
    ) -> _Found:
        used_before = self._budget.used
        # A limit on similar positions wins more deals but by longer lines, so pass one has none.
        is_varied = self._favours_variety and self._width > 0
        self._widen()
        beam = Beam(
            self._game,
            self._board,
            weights,
            self._width,
            limit=limit,
            keeps_lengths=keeps_lengths,
            noise=NOISE if self._salt else 0,
            salt=self._salt,
            group_limit=math.ceil(self._width / style_for(self._game).groups) if is_varied else 0,
            sift=sift,
            is_hasty=self._favours_variety and style_for(self._game).is_hasty,
        )
        finished = run_within(beam, self._budget)
        self.last_cost = self._budget.used - used_before
        line = None
        if beam.has_won:
            line = tidy_line(self._game, self._board, beam.winning_placements())
        return _Found(line, finished and beam.is_exhaustive, beam.keeps_lengths)

    def _widen(self) -> None:
        # A pass finds nothing until its last layers, so it must fit, with some to spare.
        affordable = 0.7 * self._width * self._budget.left / max(self.last_cost, 1e-4)
        width = int(min(MAX_WIDTH, self._width * GROWTH, affordable))
        width = max(width, style_for(self._game).first_width)
        self._salt += width <= self._width
        self._width = width
