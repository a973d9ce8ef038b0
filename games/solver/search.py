"""Decides a position within a budget of CPU time. Importing this loads Numba."""

import time
from functools import cache

from games.engine.board import Board
from games.engine.cards import DECK
from games.engine.dealing import deal
from games.engine.game import Game
from games.engine.notation import Move
from games.solver.layers import MAX_WIDTH, Beam
from games.solver.lines import tidy_line
from games.solver.relaxation import Outcome, Relaxation
from games.solver.scoring import style_for
from games.solver.verdict import Solution, Verdict, check_win

FIRST_WIDTH = 256
GROWTH = 4
# Passes at full width differ by this much noise in their scores, or they would be all alike.
NOISE = 24
# The search stops this early, at most, to leave time for tidying and replaying its line.
RESERVE_S = 0.1


def solve(game: Game, board: Board, cpu_seconds: float, *, shortest: bool = False) -> Solution:
    """Stops at the first win, or with `shortest` spends the rest of the budget on shorter ones."""
    prepare(game)
    started = time.process_time()
    deadline = started + cpu_seconds - min(cpu_seconds / 20, RESERVE_S)
    verdict, line = (Verdict.WINNABLE, []) if board.is_won else _decide(game, board, deadline)
    proven_shortest = False
    if line is not None:
        proven_shortest = len(line) == len(DECK) - board.cards_home
        if shortest and not proven_shortest:
            line, proven_shortest = _shorten(game, board, line, deadline)
        check_win(game, board, line)
    return Solution(verdict, line, proven_shortest, round(1000 * (time.process_time() - started)))


@cache
def prepare(game: Game) -> None:
    """Compiles the searches, or loads them from disk, so that no deal's budget pays for it."""
    board = deal(game, "1")
    Beam(game, board, style_for(game).winning, width=1).advance()
    relaxation = Relaxation(game, board)
    relaxation.grow()
    relaxation.advance()


def _decide(game: Game, board: Board, deadline: float) -> tuple[Verdict, list[Move] | None]:
    """Ever wider beams look for a win, taking turns with the search for a proof of none."""
    relaxation = Relaxation(game, board)
    width, salt = FIRST_WIDTH, 0
    while (started := time.process_time()) < deadline:
        beam = Beam(game, board, style_for(game).winning, width, noise=salt and NOISE, salt=salt)
        finished = _run(beam, deadline)
        if beam.has_won:
            return Verdict.WINNABLE, tidy_line(game, board, beam.winning_placements())
        if finished and beam.is_exhaustive:
            return Verdict.UNWINNABLE, None
        del beam
        now = time.process_time()
        turn_ends = min(now + GROWTH * (now - started), deadline)
        while relaxation.outcome is Outcome.SEARCHING and time.process_time() < turn_ends:
            relaxation.advance()
        if relaxation.outcome is Outcome.LOST:
            return Verdict.UNWINNABLE, None
        salt += width == MAX_WIDTH
        width = min(width * GROWTH, MAX_WIDTH)
    return Verdict.UNKNOWN, None


def _shorten(
    game: Game, board: Board, line: list[Move], deadline: float
) -> tuple[list[Move], bool]:
    """The shortest line found, and whether a complete search found none shorter."""
    width, salt, keeps_lengths = FIRST_WIDTH, 0, False
    while (started := time.process_time()) < deadline:
        beam = Beam(
            game,
            board,
            style_for(game).shortening,
            width,
            limit=len(line),
            keeps_lengths=keeps_lengths,
            noise=salt and NOISE,
            salt=salt,
        )
        finished = _run(beam, deadline)
        if beam.has_won:
            line = tidy_line(game, board, beam.winning_placements())
        if finished and beam.is_exhaustive:
            if beam.keeps_lengths:
                return line, True
            keeps_lengths = True
        del beam
        # A pass finds nothing until its last layers, so the next must fit in the time left.
        now = time.process_time()
        affordable = int(0.7 * width * (deadline - now) / max(now - started, 1e-4))
        wider = min(width * GROWTH, MAX_WIDTH, max(affordable, FIRST_WIDTH))
        salt += wider <= width
        width = wider
    return line, False


def _run(beam: Beam, deadline: float) -> bool:
    """False if time ran out first."""
    while time.process_time() < deadline:
        if not beam.advance():
            return True
    return False
