"""Proves positions lost, by searching the whole of an easier and much smaller game.

A card that has moved to a column "floats": the easier game forgets where it lies, and asks only
that floating cards never outnumber the hosts that could hold them. Each real move is a move
there too, or changes nothing, so where the easier game has no win the real one has none.
"""

import math
from enum import IntEnum

import numpy as np

from faceup_engine.board import Board
from faceup_engine.cards import Card
from faceup_engine.game import Game, Gap
from faceup_solver import deadlocks
from faceup_solver.compiled import count, helper, kernel, lowest, scramble, word
from faceup_solver.deadlocks import Depths, can_be_dug_out
from faceup_solver.encoding import (
    ACES,
    ALL_CARDS,
    CARDS,
    DECK_SIZE,
    FIRST_SUIT,
    GROUND,
    NUMBER,
    Array,
    Rules,
    card_set,
    encode_places,
    encode_rules,
    encode_talon,
    moves_runs_freely,
)

MAX_SLOTS = 1 << 23
_FIRST_SLOTS = 1 << 14
_STACK_SIZE = 1 << 19
_MOST_CHILDREN = 2 * DECK_SIZE
_BATCH = 4096

# A position is a row of three sets and a number. Unmoved cards are in the talon or where they
# began in a column, tops are the uppermost unmoved card of each column, and the rest float.
# The row also has how many moves led to it, and the card that the last one moved.
_UNMOVED, _TOPS, _HOME, _WASTE, _MOVES, _CARD = range(6)
_WENT_HOME = 64  # added to a card in the path
_MOST_DEPTHS = 1 << 17


class Outcome(IntEnum):
    SEARCHING = 0
    LOST = 1
    WON = 2  # which proves nothing, unless the game `is_no_easier`
    TOO_LARGE = 3


def is_no_easier(game: Game) -> bool:
    """Whether each move in the easier game is one real move, after at most a shift of a run."""
    return moves_runs_freely(game) and game.gap is not Gap.ANYTHING


class Relaxation:
    """Call `advance` while the outcome is SEARCHING."""

    def __init__(self, game: Game, board: Board) -> None:
        self.outcome = Outcome.SEARCHING
        self._game, self._board, self._rules = game, board, encode_rules(game)
        self._depths, self._path = deadlocks.none_ruled_out(), np.empty(_STACK_SIZE, np.uint8)
        self._places, self._talon = encode_places(board), encode_talon(board)
        self._keys = np.zeros(_FIRST_SLOTS, np.int64)
        self._heights = np.zeros(_FIRST_SLOTS, np.uint16)
        self._stack = np.empty((_STACK_SIZE, _CARD + 1), np.int64)
        in_play = card_set(
            card for pile in (*board.tableau, board.stock, board.waste) for card in pile
        )
        in_cells = card_set(filter(None, board.cells))
        tops = sum(1 << NUMBER[column[-1]] for column in board.tableau if column)
        self._stack[0] = in_play, tops, ALL_CARDS & ~(in_play | in_cells), len(board.waste), 0, 0
        self._depth, self._stored = 1, 0

    def rule_out_deadlocks(self, most: float = math.inf) -> int:
        """Does so if it applies, and is as much work as `most` positions or less. Returns that."""
        size = deadlocks.positions_in(self._board)
        if not is_no_easier(self._game) or size > _MOST_DEPTHS or size // 4 > most:
            return 0
        self._depths = deadlocks.rule_out(self._rules, self._board)
        return size // 4

    def winning_path(self) -> list[tuple[Card, bool]]:
        """Once WON: each card that moved, and whether it went home."""
        moves = self._path[1 : self._stack[self._depth, _MOVES] + 1].tolist()
        return [(CARDS[move % _WENT_HOME], move >= _WENT_HOME) for move in moves]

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
            self._depths,
            self._path,
            self._places,
            self._talon,
            self._keys,
            self._heights,
            self._stack,
            self._depth,
            int(min(most, _BATCH)),
        )
        self._stored += stored
        self.outcome = Outcome(outcome)
        if self.outcome is Outcome.SEARCHING and self._stored > MAX_SLOTS * 7 // 8:
            self.outcome = Outcome.TOO_LARGE
        return stored


@kernel
def _search(
    rules: Rules,
    depths: Depths,
    path: Array,
    places: Array,
    order: Array,
    keys: Array,
    heights: Array,
    stack: Array,
    depth: int,
    batch: int,
) -> tuple[int, int, int]:
    """Goes on depth first for a batch of positions. Returns the outcome, depth and their number."""
    stored = 0
    first_talon = word(0)
    for index in range(len(order)):
        first_talon |= 1 << order[index]
    while depth and stored < batch:
        depth -= 1
        row = stack[depth]
        unmoved, tops = _loosen(rules, places, row[_UNMOVED], row[_TOPS])
        home, waste, talon = row[_HOME], row[_WASTE], unmoved & first_talon
        moves = row[_MOVES]
        if depth + _MOST_CHILDREN > len(stack) or moves == len(path):
            return Outcome.TOO_LARGE.value, depth, stored
        path[moves] = row[_CARD] + _WENT_HOME * (home >> row[_CARD] & 1)
        if home == ALL_CARDS:
            return Outcome.WON.value, depth, stored
        if not can_be_dug_out(depths, tops):
            continue
        # These waste sizes all lead to each other by drawing alone.
        if rules.redeals and (waste == count(talon) or waste % rules.draw_count == 0):
            waste = 0
        packed_heights = word(0)
        for suit in range(4):
            packed_heights = packed_heights << 4 | count(home & FIRST_SUIT << suit)
        if _remember(keys, heights, unmoved | (waste + 1) << DECK_SIZE, packed_heights):
            stored += 1
            first = depth
            depth = _push_children(
                rules, places, order, stack, depth, unmoved, tops, home, talon, waste
            )
            for child in range(first, depth):
                stack[child, _MOVES] = moves + 1
    return Outcome.SEARCHING.value if depth else Outcome.LOST.value, depth, stored


@helper
def _loosen(rules: Rules, places: Array, unmoved: int, tops: int) -> tuple[int, int]:
    """Where runs move whole, a top that lies where a move could have put it floats already.

    It must: the card beneath can then carry it off, without ever being uncovered.
    """
    rest = tops
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        beneath = 1 << places[card] & ALL_CARDS
        if rules.carriers[card] & beneath or (not beneath and rules.gap_fillers >> card & 1):
            unmoved ^= 1 << card
            tops ^= 1 << card | beneath
            rest |= beneath
    return unmoved, tops


@helper
def _push_children(
    rules: Rules,
    places: Array,
    order: Array,
    stack: Array,
    depth: int,
    unmoved: int,
    tops: int,
    home: int,
    talon: int,
    waste: int,
) -> int:
    """The most promising go last, to be searched first."""
    floating = ALL_CARDS & ~(unmoved | home)
    in_reach, gaps = floating | tops, rules.columns - count(tops)
    due = (home << 4 | ACES) & ~home

    # A card can float if its kind has a host to spare, and be bare if its own kind has one.
    has_room = can_be_bare = carried_by = word(0)
    free_cells, free_places = rules.cells, rules.cells + gaps
    rest = ALL_CARDS
    while rest:
        card = lowest(rest)
        peers, hosts = rules.peers[card], rules.hosts[card]
        rest &= ~peers
        spare = count(hosts & in_reach) - count(peers & floating)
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
        carried_by |= rules.carriers[lowest(rest)]
        rest &= rest - 1
    can_be_bare |= ACES
    leaving = in_reach & due & can_be_bare

    rest = leaving
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        if rules.safe_after[card] & ~home == 0:
            return _push(stack, depth, places, card, unmoved, tops, home | 1 << card, waste)

    rest = home & ~(home >> 4) & has_room if rules.foundation_return else 0
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        depth = _push(stack, depth, places, card, unmoved, tops, home ^ 1 << card, waste)

    size, talon_size = 0, count(talon)
    for index in range(len(order)):
        card = order[index]
        if not talon >> card & 1:
            continue
        size += 1
        shows_this_pass = waste and size >= waste and (size - waste) % rules.draw_count == 0
        shows_next_pass = (rules.redeals or not waste) and size % rules.draw_count == 0
        if shows_this_pass or shows_next_pass or size == talon_size:
            if has_room >> card & 1:
                depth = _push(stack, depth, places, card, unmoved, tops, home, size - 1)
            if due >> card & 1:
                depth = _push(stack, depth, places, card, unmoved, tops, home | 1 << card, size - 1)

    rest = tops & has_room & (can_be_bare | carried_by)
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        depth = _push(stack, depth, places, card, unmoved, tops, home, waste)

    while leaving:
        card = lowest(leaving)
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
def _remember(keys: Array, heights: Array, key: int, packed_heights: int) -> bool:
    """Adds a position to the table, whole rather than as a hash. False if it was there."""
    last_slot = len(keys) - 1
    slot = scramble(key ^ scramble(packed_heights)) & last_slot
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
            _remember(new_keys, new_heights, keys[slot], word(heights[slot]))
