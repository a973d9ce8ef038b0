"""Chooses and weighs moves on what a player has seen, with no undo. Importing this loads Numba."""

import math
from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np

from faceup_engine.board import Board
from faceup_engine.cards import FACE_DOWN
from faceup_engine.dealing import deal
from faceup_engine.game import Game, Passes
from faceup_engine.knowledge import Knowledge
from faceup_engine.notation import DRAW, Move
from faceup_engine.rules import legal_moves, play
from faceup_solver.budget import check_budget
from faceup_solver.encoding import (
    DECK_SIZE,
    NOWHERE,
    Array,
    cards_by_number,
    encode,
    numbers_by_card,
)
from faceup_solver.layers import placements_to
from faceup_solver.lines import play_placement
from faceup_solver.lookahead import Effort, Tree, find_lines, new_tree, play_out
from faceup_solver.outlook import learnt_table, new_network
from faceup_solver.search import compiling, solve
from faceup_solver.verdict import PLANNING_POSITIONS, Chance, Verdict

_CHOOSING = Effort(breadth=1500, patience=6000, nodes=30_000)
_PLAYING_OUT = Effort(breadth=40, patience=400, nodes=4000)
_ENDGAME_POSITIONS = 500_000
_MOST_LINES = 12
_HORIZON = 3  # cards turned up in a playout, after the line's own
_FEWEST_SAMPLES = 12  # in a round
# A line drops out unless, with this many standard errors added, it would lead by this much.
_ERRORS, _LEAD = 1.5, 0.003


def plan(knowledge: Knowledge, positions: int = PLANNING_POSITIONS) -> list[Move]:
    """The moves to make next: up to the next new card, or else to the win. Empty if it is stuck.

    It first looks through any stock that can be turned back. It compares lines in rounds,
    and starts no round once it has searched `positions`.
    """
    check_budget(None, positions)
    game, guess = knowledge.game, knowledge.sample(Random(0))
    if not knowledge.unseen:
        return solve(game, guess, positions=_ENDGAME_POSITIONS).line or []
    _prepare(game)
    if game.passes is Passes.UNLIMITED and FACE_DOWN in knowledge.board.stock:
        return [DRAW] * math.ceil(len(guess.stock) / game.draw_count)
    tree, network = new_tree(game, guess, _CHOOSING), new_network(learnt_table(game))
    lines, used = find_lines(tree, network)
    if not lines:
        return []
    ends = tree.ends[np.argsort(-tree.chances[:lines], kind="stable")[:_MOST_LINES]]
    playout, start = new_tree(game, guess, _PLAYING_OUT), encode(guess)
    results, rounds = np.zeros((len(ends), 0)), _rounds(knowledge)
    while len(ends) > 1 and used < positions:
        shuffles = next(rounds)
        new = np.zeros((len(ends), len(shuffles)))
        places, wastes = tree.places[ends], tree.nodes["waste"][ends]
        used += play_out(playout, network, start, places, wastes, shuffles, _HORIZON, new)
        results = np.hstack([results, new])
        stays = _may_be_best(results)
        ends, results = ends[stays], results[stays]
    return _moves_to(ends[results.sum(axis=1).argmax()], tree, game, guess)


def chances(knowledge: Knowledge, positions: int = 1_000_000) -> dict[Move, Chance]:
    """For each legal move, how often a quick player wins after it, with no undo.

    Every move meets the same samples. They come in rounds, of which there is at least one, until
    `positions` have been searched. With no card unseen, the one sample is the solver's verdict.
    The quick player is given the order of a stock that comes round again, as one pass shows it.
    """
    check_budget(None, positions)
    game, guess = knowledge.game, knowledge.sample(Random(0))
    boards = {move: play(game, guess, move)[0] for move in legal_moves(game, guess)}
    if not (knowledge.unseen and boards):
        share = positions // max(len(boards), 1)
        verdicts = {move: solve(game, boards[move], positions=share).verdict for move in boards}
        return {
            move: Chance(float(verdict is Verdict.WINNABLE), int(verdict is not Verdict.UNKNOWN))
            for move, verdict in verdicts.items()
        }
    _prepare(game)
    wins, samples, used = dict.fromkeys(boards, 0.0), 0, 0
    for shuffles in _rounds(knowledge):
        for move, board in boards.items():
            won, searched = _play_to_the_end(game, board, shuffles)
            wins[move], used = wins[move] + won, used + searched
        samples += len(shuffles)
        if used >= positions:
            break
    return {move: Chance(won / samples, samples) for move, won in wins.items()}


@cache
def _prepare(game: Game) -> None:
    """Compiles on first use, since the site's start has no need of it."""
    with compiling():
        board = deal(game, "1")
        find_lines(new_tree(game, board, _PLAYING_OUT), new_network(learnt_table(game)))
        _play_to_the_end(game, board, np.zeros((0, NOWHERE), np.uint8))


def _play_to_the_end(game: Game, board: Board, shuffles: Array) -> tuple[float, int]:
    """The wins, and the positions searched."""
    tree, network = new_tree(game, board, _PLAYING_OUT), new_network(learnt_table(game))
    start, results = encode(board), np.zeros((1, len(shuffles)))
    places, wastes = start.places[np.newaxis], np.array([len(board.waste)], np.uint8)
    searched = play_out(tree, network, start, places, wastes, shuffles, DECK_SIZE, results)
    return float(results.sum()), searched


def _rounds(knowledge: Knowledge) -> Iterator[Array]:
    """Shuffles of the unseen cards, in Latin squares: each card lies once in each place."""
    numbers = numbers_by_card(knowledge.board.base)
    cards = np.array([numbers[card] for card in knowledge.unseen])
    count = len(cards)
    random, squares = Random(count), math.ceil(_FEWEST_SAMPLES / count)
    while True:
        shuffles = np.tile(np.arange(NOWHERE, dtype=np.uint8), (squares * count, 1))
        for square in np.split(shuffles, squares):
            shifts, faces = random.sample(range(count), count), random.sample(range(count), count)
            square[:, cards] = cards[faces][np.add.outer(range(count), shifts) % count]
        yield shuffles


def _may_be_best(results: Array) -> Array:
    """The lines met the same samples, so their differences are far less noisy than their sums."""
    best = results.sum(axis=1).argmax()
    leads = results - results[best]
    errors = leads.std(axis=1) / math.sqrt(leads.shape[1])
    stays: Array = leads.mean(axis=1) + _ERRORS * errors > _LEAD
    stays[best] = True
    return stays


def _moves_to(end: int, tree: Tree, game: Game, board: Board) -> list[Move]:
    ends_in_draw, line = tree.nodes[end]["card"] == NOWHERE, list[Move]()
    last = tree.nodes[end]["parent"] if ends_in_draw else end
    for placement in placements_to(last, tree.nodes, cards_by_number(board.base)):
        board = play_placement(game, board, placement, line)
    return [*line, DRAW] if ends_in_draw else line
