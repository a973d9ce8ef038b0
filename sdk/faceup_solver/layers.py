"""The compiled beam search: a layer for each step, of which only the best positions are kept.

A pass that never has to drop a position is exhaustive, so its failure proves a loss.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import compress
from typing import Any

import numpy as np

from faceup_engine.board import Board
from faceup_engine.cards import Card
from faceup_engine.game import Game
from faceup_solver.compiled import hash31, helper, kernel
from faceup_solver.encoding import (
    CARDS,
    CELL,
    COVERING,
    DECK_SIZE,
    GROUND,
    HOME,
    NOWHERE,
    NUMBER,
    RESERVE,
    Array,
    cards_by_number,
    encode,
    encode_rules,
    moves_runs_freely,
)
from faceup_solver.expansion import MAX_STEPS, STEP, Context, Scratch, expand
from faceup_solver.lines import Placement, Spot
from faceup_solver.scoring import Weights

MAX_WIDTH = 1 << 16
MAX_SLOTS = 1 << 23
NO_LIMIT = 1 << 30
_LONGEST_LINE = 30_000  # moves are counted in 16 bits
_STEPS_PER_POSITION = 24
_SLOTS_PER_WIDTH = 256
_SCORE_RANGE = 1024
_GROUPS = 1 << 16
_SPOTS = {HOME: Spot.HOME, GROUND: Spot.GAP, CELL: Spot.CELL}
_BACKPOINTER = np.dtype([(name, STEP[name]) for name in ("parent", "card", "onto", "shift_to")])


@cache
def position_keys(game: Game, merges_hosts: bool) -> Array:
    """Random numbers whose exclusive or, over all cards and their places, names a position.

    Where runs move freely, it does not matter which of its hosts a card lies on: whenever one
    of them is bare, the run can cross to it. Such positions may be merged, provided that a
    card can be sent home by first shifting its run aside. That keeps wins, but not lengths.
    """
    # Difficulty levels depend on these numbers, so add new places only at the end.
    random = np.random.PCG64(0)
    sizes = (CELL, 1, NOWHERE - RESERVE)
    keys = np.hstack([random.random_raw((DECK_SIZE, size)) for size in sizes]).view(np.int64)
    if merges_hosts:
        for card in CARDS:
            hosts = sorted(NUMBER[host] for host in game.hosts[card])
            keys[NUMBER[card], hosts] = keys[NUMBER[card], hosts[:1]]
    return keys


class Beam:
    """One pass. Call `advance` until it returns False."""

    def __init__(
        self,
        game: Game,
        board: Board,
        weights: Weights,
        width: int,
        *,
        limit: int = NO_LIMIT,
        keeps_lengths: bool = False,
        noise: int = 0,
        salt: int = 0,
        group_limit: int = 0,
        sift: Callable[[Array, Array], int] | None = None,
        is_hasty: bool = False,
    ) -> None:
        """Positions whose columns have the same unmoved cards form a group.

        A layer holds more than `group_limit` of one group only if it has room to spare.
        `sift` gathers at the front the steps that may still win, and returns their number.
        A hasty beam stops as soon as the cards of its best position can go home in order.
        """
        merges_hosts = moves_runs_freely(game) and not keeps_lengths
        self.is_exhaustive = True
        self.keeps_lengths = not merges_hosts
        self.has_won, self._is_hasty = False, is_hasty
        self._last_cards: list[Card] = []
        self.limit, self._noise, self._salt, self._sift = limit, noise, salt, sift
        self._rules, self._weights = encode_rules(game), weights
        keys, start = position_keys(game, merges_hosts), encode(board)
        self._cards, places = cards_by_number(board.base), start.places
        group_keys = np.zeros_like(keys)
        piled = np.flatnonzero((places <= GROUND) | (places == COVERING) | (places == RESERVE))
        group_keys[piled, places[piled]] = keys[piled, HOME]
        self._context = Context(keys, group_keys, start, merges_hosts)
        self._group_limit, self._group_sizes = group_limit or width, np.zeros(_GROUPS, np.int32)
        self._scratch = Scratch(*np.zeros((len(Scratch._fields), NOWHERE), np.int64))
        self._steps = np.empty(width * _STEPS_PER_POSITION + MAX_STEPS, STEP)
        self._links = np.empty(len(self._steps) + _SCORE_RANGE, np.int32)
        slots = min(1 << (width * _SLOTS_PER_WIDTH - 1).bit_length(), MAX_SLOTS)
        self._seen_keys, self._seen_moves = np.zeros(slots, np.int64), np.zeros(slots, np.int16)
        self._backpointers = np.empty(slots * 3 // 4, _BACKPOINTER)  # so the table is never full
        self._layer = np.zeros(width, STEP)
        self._places, self._next_places = np.empty((2, width, DECK_SIZE), np.uint8)
        self._places[0] = places
        self._layer["waste"][0] = len(board.waste)
        self._layer["key"][0] = 1  # keys count from the start's, and zero marks a free slot
        self.size = 1  # of the layer that is expanded next
        self._start = self._winner = 0

    def advance(self) -> bool:
        found, winner, all_fitted = expand(
            self._rules,
            self._weights,
            self._context,
            self._scratch,
            self._layer[: self.size],
            self._places,
            self.limit,
            self._steps,
        )
        if winner >= 0:
            self.has_won, self._winner = True, self._start + winner
            self.limit = int(self._layer["moves"][winner])
        if self._sift:
            found = self._sift(self._steps[:found], self._places)
        end = self._start + self.size
        self.size, all_kept = _select(
            self._steps[:found],
            self._links,
            self._seen_keys,
            self._seen_moves,
            self._places,
            self._next_places,
            self._context.start.reserve,
            self._layer,
            self._backpointers[end:],
            self._start,
            self._noise,
            self._salt,
            self._group_sizes,
            self._group_limit,
        )
        self._start, self._places, self._next_places = end, self._next_places, self._places
        self.is_exhaustive &= all_fitted and all_kept
        if self._is_hasty and self.size and not self.has_won and _is_in_order(self._places):
            self.has_won, self._winner, self.size = True, end, 0
            self._last_cards = [*compress(self._cards, (self._places[0] != HOME).tolist())]
        return self.size > 0

    def winning_placements(self) -> list[Placement]:
        placements = placements_to(self._winner, self._backpointers, self._cards)
        return placements + [Placement(card, Spot.HOME) for card in self._last_cards]


def placements_to(index: int, steps: Array, cards: Sequence[Card]) -> list[Placement]:
    """Follows the steps' parents back to the start."""
    placements, steps = [], steps[["parent", "card", "onto", "shift_to"]]
    while index:
        index, card, onto, shift_to = steps[index].item()
        spot = _SPOTS.get(onto) or cards[onto]
        placements.append(
            Placement(cards[card], spot, None if shift_to == NOWHERE else cards[shift_to])
        )
    return placements[::-1]


@kernel
def _is_in_order(places: Array) -> bool:
    """Whether each card of the first position is home, in a cell, or on nothing but later ones."""
    for card in range(DECK_SIZE):
        place = places[0, card]
        if not (card < place <= HOME or place == CELL):
            return False
    return True


@kernel
def _select(
    steps: Array,
    links: Array,
    seen_keys: Array,
    seen_moves: Array,
    places: Array,
    next_places: Array,
    reserve: Array,
    layer: Array,
    backpointers: Array,
    parents_start: int,
    noise: int,
    salt: int,
    group_sizes: Array,
    group_limit: int,
) -> tuple[int, bool]:
    """Makes the next layer of the best new steps. Returns its size, and whether all were kept."""
    best, worst = 1 << 30, 0
    for index in range(len(steps)):
        step = steps[index]
        if noise:
            step["score"] += hash31(step["key"] + salt) % noise
        best, worst = min(best, step["score"]), max(worst, step["score"])

    # A bucket sort: `links` holds each score's first step, then each step's next.
    buckets = min(worst - best + 1, _SCORE_RANGE)
    for bucket in range(buckets):
        links[bucket] = -1
    for index in range(len(steps) - 1, -1, -1):
        bucket = min(steps[index]["score"] - best, buckets - 1)
        links[_SCORE_RANGE + index], links[bucket] = links[bucket], index

    size, room, last_slot = 0, min(len(layer), len(backpointers)), len(seen_keys) - 1
    for index in range(len(layer)):
        group_sizes[layer[index]["group"]] = 0
    # Steps of a full group wait for the second round.
    for most in (group_limit, len(layer) + 1):
        has_waited = False
        for bucket in range(buckets):
            index = links[bucket]
            while index >= 0:
                step = steps[index]
                index = links[_SCORE_RANGE + index]
                if group_sizes[step["group"]] >= most:
                    has_waited = True
                    continue
                key = step["key"] + 2 * step["waste"]
                slot = hash31(key) & last_slot
                while seen_keys[slot] != 0 and seen_keys[slot] != key:
                    slot = (slot + 1) & last_slot
                # Whatever follows from here already follows from a visit that took no more moves.
                if seen_keys[slot] and seen_moves[slot] <= step["moves"]:
                    continue
                if size == room or step["moves"] > _LONGEST_LINE:
                    return size, False
                seen_keys[slot], seen_moves[slot] = key, step["moves"]
                layer[size] = step
                group_sizes[step["group"]] += 1
                _note(step, backpointers[size], parents_start)
                make_step(step, reserve, places[step["parent"]], next_places[size])
                size += 1
        if not has_waited:
            break
    return size, True


@helper
def _note(step: Any, backpointer: Any, parents_start: int) -> None:
    backpointer["parent"] = parents_start + step["parent"]
    backpointer["card"], backpointer["onto"], backpointer["shift_to"] = (
        step["card"],
        step["onto"],
        step["shift_to"],
    )


@helper
def make_step(step: Any, reserve: Array, before: Array, after: Array) -> None:
    for card in range(DECK_SIZE):
        after[card] = before[card]
    if step["shift_to"] != NOWHERE:
        for card in range(DECK_SIZE):
            if before[card] == step["card"]:
                after[card] = step["shift_to"]
    after[step["card"]] = step["onto"]
    if before[step["card"]] == GROUND:
        _refill(reserve, after)


@helper
def _refill(reserve: Array, places: Array) -> None:
    for index in range(len(reserve) - 1, -1, -1):
        if places[reserve[index]] == RESERVE:
            places[reserve[index]] = GROUND
            return
