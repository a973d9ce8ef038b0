"""Proves positions lost, by searching the whole of a relaxed and much smaller game.

A card that has moved to a column "floats": the relaxed game forgets where it lies, and asks only
that floating cards never outnumber the hosts that could hold them. Each real move is a move
there too, or changes nothing, so where the relaxed game has no win the real one has none.

Gaps and cells count as hosts, and runs need no room. While a reserve lasts it fills each gap, so no
floating card can have one. Waste sizes on one cycle of draws are one position, except in a game
with a single pass, where they do not lead to each other.
"""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from faceup_engine.board import Board
from faceup_engine.cards import Card
from faceup_engine.game import Game, Gap
from faceup_solver import deadlocks
from faceup_solver.compiled import hash31, helper, int64, kernel, lowest_bit, popcount
from faceup_solver.deadlocks import DeadlockTable, can_be_dug_out
from faceup_solver.encoding import (
    ACES,
    ALL_CARDS,
    CELL,
    COVERING,
    DECK_SIZE,
    FIRST_SUIT,
    GROUND,
    HOME,
    TALON,
    Array,
    Rules,
    cards_by_number,
    encode,
    encode_rules,
    moves_runs_freely,
    numbers_by_card,
)

MAX_SLOTS = 1 << 23
_FIRST_SLOTS = 1 << 14
_STACK_SIZE = 1 << 19
_MAX_CHILDREN = 2 * DECK_SIZE
_BATCH = 4096

# A position is a row of three sets and a number. Unmoved cards are in the talon or where they
# began in a column, tops are the uppermost unmoved card of each column, and the rest float.
# The row also has how many moves led to it, and the card that the last one moved.
_UNMOVED, _TOPS, _HOME, _WASTE, _MOVES, _CARD = range(6)
_WENT_HOME = 64  # added to a card in the path
_MAX_DEADLOCK_TABLE = 1 << 17


class Outcome(IntEnum):
    SEARCHING = 0
    LOST = 1
    WON = 2  # which proves nothing, unless `is_relaxation_exact`
    TOO_LARGE = 3


def is_relaxation_exact(game: Game) -> bool:
    """Whether each move in the relaxed game is one real move, after at most a shift of a run."""
    return moves_runs_freely(game) and game.gap in (Gap.NOTHING, Gap.KING)


class _Dealt(NamedTuple):
    """Where the cards began."""

    beneath: Array
    order: Array  # of the talon
    reserve: Array
    talon: int
    covering: int
    draws: int  # the set of multiples of the cards in a draw


class Relaxation:
    """Call `advance` while the outcome is SEARCHING."""

    def __init__(self, game: Game, board: Board) -> None:
        self.outcome = Outcome.SEARCHING
        self._game, self._board = game, board
        self._rules, start = encode_rules(game), encode(board)
        self._deadlock_table, self._path = (
            deadlocks.none_ruled_out(),
            np.empty(_STACK_SIZE, np.uint8),
        )
        draws = sum(1 << size for size in range(0, DECK_SIZE, game.draw_count or 1))
        self._dealt = _Dealt(
            start.beneath,
            start.talon,
            start.reserve,
            start.cards_in(TALON),
            start.cards_in(COVERING),
            draws,
        )
        self._keys = np.zeros(_FIRST_SLOTS, np.int64)
        self._heights = np.zeros(_FIRST_SLOTS, np.uint16)
        self._stack = np.empty((_STACK_SIZE, _CARD + 1), np.int64)
        numbers, home = numbers_by_card(board.base), start.cards_in(HOME)
        tops = sum(1 << numbers[column[-1]] for column in board.tableau if column)
        unmoved = ALL_CARDS & ~(home | start.cards_in(CELL))
        self._stack[0] = unmoved, tops, home, len(board.waste), 0, 0
        self._depth, self._stored = 1, 0

    def rule_out_deadlocks(self, most: float = math.inf) -> int:
        """Builds the table if it applies and costs at most `most` positions. Returns its cost."""
        size = deadlocks.positions_in(self._board)
        if not is_relaxation_exact(self._game) or size > _MAX_DEADLOCK_TABLE or size // 4 > most:
            return 0
        self._deadlock_table = deadlocks.rule_out(self._rules, self._board, self._dealt.covering)
        return size // 4

    def winning_path(self) -> list[tuple[Card, bool]]:
        """Once WON: each card that moved, and whether it went home."""
        moves = self._path[1 : self._stack[self._depth, _MOVES] + 1].tolist()
        cards = cards_by_number(self._board.base)
        return [(cards[move % _WENT_HOME], move >= _WENT_HOME) for move in moves]

    def grow(self) -> None:
        keys = np.zeros(min(8 * len(self._keys), MAX_SLOTS), np.int64)
        heights = np.zeros(len(keys), np.uint16)
        _copy_table(self._keys, self._heights, keys, heights)
        self._keys, self._heights = keys, heights

    def advance(self, most: float = _BATCH) -> int:
        """Searches a batch of at most so many positions, and returns how many."""
        if 2 * self._stored > len(self._keys) and len(self._keys) < MAX_SLOTS:
            self.grow()
        outcome, self._depth, stored = _search(
            self._rules,
            self._deadlock_table,
            self._path,
            self._dealt,
            self._keys,
            self._heights,
            self._stack,
            self._depth,
            int(min(most, _BATCH)),
        )
        self._stored += stored
        self.outcome = Outcome(outcome)
        if self.outcome is Outcome.SEARCHING and self._stored + _BATCH > MAX_SLOTS * 7 // 8:
            self.outcome = Outcome.TOO_LARGE
        return stored


@kernel
def _search(
    rules: Rules,
    deadlock_table: DeadlockTable,
    path: Array,
    dealt: _Dealt,
    keys: Array,
    heights: Array,
    stack: Array,
    depth: int,
    batch: int,
) -> tuple[int, int, int]:
    """Goes on depth first for a batch of positions. Returns the outcome, depth and their number."""
    stored = 0
    while depth and stored < batch:
        depth -= 1
        row = stack[depth]
        unmoved, tops = row[_UNMOVED], row[_TOPS]
        if popcount(tops) < rules.columns:
            tops |= _reserve_top(dealt, unmoved & ~tops)
        unmoved, tops = _loosen(rules, dealt, unmoved, tops)
        home, waste, talon = row[_HOME], row[_WASTE], unmoved & dealt.talon
        moves = row[_MOVES]
        if depth + _MAX_CHILDREN > len(stack) or moves == len(path):
            return Outcome.TOO_LARGE.value, depth, stored
        path[moves] = row[_CARD] + _WENT_HOME * (home >> row[_CARD] & 1)
        if home == ALL_CARDS:
            return Outcome.WON.value, depth, stored
        if not can_be_dug_out(deadlock_table, tops):
            continue
        # These waste sizes all lead to each other by drawing alone.
        if rules.redeals and (waste == popcount(talon) or dealt.draws >> waste & 1):
            waste = 0
        packed_heights = int64(0)
        for suit in range(4):
            packed_heights = packed_heights << 4 | popcount(home & FIRST_SUIT << suit)
        if _insert(keys, heights, unmoved | (waste + 1) << DECK_SIZE, packed_heights):
            stored += 1
            first = depth
            # The waste's sizes that drawing leads to, as a set.
            sizes = dealt.draws << waste
            if not rules.redeals or not waste:
                sizes |= 1 << popcount(talon)
            elif _insert(keys, heights, unmoved | 1 << DECK_SIZE, packed_heights):
                # Whatever an empty waste allows, this one does too, so those moves are made once.
                sizes |= dealt.draws | 1 << popcount(talon)
                stored += 1
            depth = _push_children(
                rules, dealt, stack, depth, unmoved, tops, home, talon, waste, sizes
            )
            for child in range(first, depth):
                stack[child, _MOVES] = moves + 1
    return Outcome.SEARCHING.value if depth else Outcome.LOST.value, depth, stored


@helper
def _reserve_top(dealt: _Dealt, waiting: int) -> int:
    """As a set. A card of the reserve that has filled a gap counts as unmoved, and as a top."""
    for index in range(len(dealt.reserve) - 1, -1, -1):
        if waiting >> dealt.reserve[index] & 1:
            return int64(1 << dealt.reserve[index])
    return int64(0)


@helper
def _loosen(rules: Rules, dealt: _Dealt, unmoved: int, tops: int) -> tuple[int, int]:
    """Where runs move whole, a top that lies where a move could have put it floats already.

    It must: the card beneath can then carry it off, without ever being uncovered.
    """
    fillers = 0 if _reserve_top(dealt, unmoved & ~tops) else rules.gap_fillers
    rest = tops & ~dealt.covering
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        beneath = 1 << dealt.beneath[card] & ALL_CARDS
        if rules.carriers[card] & beneath or (not beneath and fillers >> card & 1):
            unmoved ^= 1 << card
            tops ^= 1 << card | beneath
            rest |= beneath & ~dealt.covering
    return unmoved, tops


@helper
def _push_children(
    rules: Rules,
    dealt: _Dealt,
    stack: Array,
    depth: int,
    unmoved: int,
    tops: int,
    home: int,
    talon: int,
    waste: int,
    sizes: int,
) -> int:
    """The most promising go last, to be searched first."""
    floating = ALL_CARDS & ~(unmoved | home)
    places, order, reserve_top = dealt.beneath, dealt.order, _reserve_top(dealt, unmoved & ~tops)
    in_reach, gaps = floating | tops, rules.columns - popcount(tops)
    due = (home << 4 | ACES) & ~home

    # A card can float if its kind has a host to spare, and be bare if its own kind has one.
    has_room = can_be_bare = carried_by = int64(0)
    free_cells, free_places = rules.cells, rules.cells + gaps
    rest = ALL_CARDS
    while rest:
        card = lowest_bit(rest)
        peers, hosts = rules.peers[card], rules.hosts[card]
        rest &= ~peers
        if rules.shuns_own_suit:
            hosts = peers << 4 & ALL_CARDS
        floaters, live_hosts = peers & floating, hosts & in_reach
        spare = popcount(live_hosts) - popcount(floaters)
        # Suits matter only if one floating card has no choice of host.
        if rules.shuns_own_suit and popcount(floaters) <= 1:
            if floaters and live_hosts == floaters << 4:
                has_room, can_be_bare, spare = has_room | peers, can_be_bare | hosts, -1
            elif spare == 1 and not floaters:
                peers &= ~(live_hosts >> 4)
            elif spare == 1 and live_hosts & floaters << 4:
                hosts = floaters << 4
        if spare > 0:
            has_room |= peers
            can_be_bare |= hosts
        else:
            free_places += spare
            free_cells += 0 if rules.gap_fillers & peers else spare
    if free_places > 0:
        has_room |= ALL_CARDS if free_cells > 0 else rules.gap_fillers
        if has_room == ALL_CARDS:
            can_be_bare = ALL_CARDS
    rest = floating
    while rest:
        carried_by |= rules.carriers[lowest_bit(rest)]
        rest &= rest - 1
    can_be_bare |= ACES | reserve_top
    leaving = (in_reach | reserve_top) & due & can_be_bare

    # Drawn one at a time and without end, every card of the talon is always available.
    rest = leaving | (talon & due if rules.redeals and rules.draw_count == 1 else 0)
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        if rules.safe_after[card] & ~home == 0:
            return _push(stack, depth, places, card, unmoved, tops, home | 1 << card, waste)

    rest = home & ~(home >> 4) & has_room if rules.foundation_return else 0
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        depth = _push(stack, depth, places, card, unmoved, tops, home ^ 1 << card, waste)

    size, playable = 0, talon & (has_room | due)
    for index in range(len(order) if playable else 0):
        card = order[index]
        size += talon >> card & 1
        if playable >> card & sizes >> size & 1:
            if has_room >> card & 1:
                depth = _push(stack, depth, places, card, unmoved, tops, home, size - 1)
            if due >> card & 1:
                depth = _push(stack, depth, places, card, unmoved, tops, home | 1 << card, size - 1)

    rest = (tops | reserve_top) & has_room & (can_be_bare | carried_by)
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        depth = _push(stack, depth, places, card, unmoved, tops, home, waste)

    while leaving:
        card = lowest_bit(leaving)
        leaving &= leaving - 1
        depth = _push(stack, depth, places, card, unmoved, tops, home | 1 << card, waste)
    return depth


@helper
def _push(
    stack: Array,
    depth: int,
    places: Array,
    card: int,
    unmoved: int,
    tops: int,
    home: int,
    waste: int,
) -> int:
    if tops >> card & 1:
        tops ^= 1 << card
        if places[card] != GROUND:
            tops |= 1 << places[card]
    row = stack[depth]
    row[_UNMOVED], row[_TOPS], row[_HOME], row[_WASTE] = unmoved & ~(1 << card), tops, home, waste
    row[_CARD] = card
    return depth + 1


@helper
def _insert(keys: Array, heights: Array, key: int, packed_heights: int) -> bool:
    """Adds a position to the table, whole rather than as a hash. False if it was there."""
    last_slot = len(keys) - 1
    slot = hash31(key ^ hash31(packed_heights)) & last_slot
    while keys[slot]:
        if keys[slot] == key and heights[slot] == packed_heights:
            return False
        slot = (slot + 1) & last_slot
    keys[slot], heights[slot] = key, packed_heights
    return True


@kernel
def _copy_table(keys: Array, heights: Array, new_keys: Array, new_heights: Array) -> None:
    for slot in range(len(keys)):
        if keys[slot]:
            _insert(new_keys, new_heights, keys[slot], int64(heights[slot]))
