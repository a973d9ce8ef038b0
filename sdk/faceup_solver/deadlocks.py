"""Finds the columns that can never be dug out, even if the stock's order did not matter.

Here a position is only how many unmoved cards each column has. Every other card that could be
home is taken to be, and those and the talon's cards may be hosts whenever one is wanted. The real
game has no more hosts than that, so a position that is deadlocked here is lost.
"""

import math
from typing import NamedTuple

import numpy as np

from faceup_engine.board import Board
from faceup_solver.compiled import helper, int64, kernel, lowest_bit, popcount
from faceup_solver.encoding import (
    ACES,
    ALL_CARDS,
    DECK_SIZE,
    FIRST_SUIT,
    NUMBER,
    Array,
    Rules,
    card_set,
)


class DeadlockTable(NamedTuple):
    """Indexed by the sum of the `offset` of each column's top card."""

    offset: Array
    can_be_dug_out: Array  # by that index


def none_ruled_out() -> DeadlockTable:
    return DeadlockTable(np.zeros(DECK_SIZE, np.int64), np.ones(1, np.bool_))


def positions_in(board: Board) -> int:
    return math.prod(len(column) + 1 for column in board.tableau)


def rule_out(rules: Rules, board: Board, covering: int) -> DeadlockTable:
    """For games whose runs move freely, and whose gaps take at most a King."""
    table = DeadlockTable(np.zeros(DECK_SIZE, np.int64), np.zeros(positions_in(board), np.bool_))
    columns, stride = np.full((len(board.tableau), DECK_SIZE + 1), -1, np.int64), 1
    for numbers, column in zip(columns, board.tableau, strict=True):
        for height, card in enumerate(column, 1):
            numbers[height - 1], table.offset[NUMBER[card]] = NUMBER[card], height * stride
        stride *= len(column) + 1
    talon = card_set(board.stock + board.waste)
    _fill(rules, columns, np.zeros(len(columns), np.int64), talon, covering, table)
    return table


@helper
def can_be_dug_out(table: DeadlockTable, tops: int) -> bool:
    number = 0
    while tops:
        number += table.offset[lowest_bit(tops)]
        tops &= tops - 1
    return bool(table.can_be_dug_out[number])


@kernel
def _fill(
    rules: Rules,
    columns: Array,
    heights: Array,
    talon: int,
    covering: int,
    table: DeadlockTable,
) -> None:
    """Counts upwards, so every position comes after all that it can lead to."""
    table.can_be_dug_out[0] = True
    unmoved = int64(0)
    for number in range(1, len(table.can_be_dug_out)):
        column = 0
        while columns[column, heights[column]] < 0:
            for height in range(heights[column]):
                unmoved ^= 1 << columns[column, height]
            heights[column] = 0
            column += 1
        unmoved |= 1 << columns[column, heights[column]]
        heights[column] += 1

        tops = promising = loose = int64(0)
        for column in range(len(heights)):
            if heights[column]:
                card = columns[column, heights[column] - 1]
                tops |= 1 << card
                if table.can_be_dug_out[number - table.offset[columns[column, 0]]]:
                    promising |= 1 << card
                if heights[column] > 1:
                    loose |= (rules.hosts[card] >> columns[column, heights[column] - 2] & 1) << card
                else:
                    loose |= rules.gap_fillers & 1 << card
        table.can_be_dug_out[number] = promising & loose & ~covering != 0 or _one_can_leave(
            rules, promising, unmoved, tops, talon
        )


@helper
def _one_can_leave(rules: Rules, cards: int, unmoved: int, tops: int, talon: int) -> bool:
    home = int64(0)
    for suit in range(4):
        blocked = unmoved & FIRST_SUIT << suit
        home |= FIRST_SUIT << suit & (blocked & -blocked) - 1
    due, gaps = (home << 4 | ACES) & ~home, rules.columns - popcount(tops)
    available = home | talon
    floating = ALL_CARDS & ~(unmoved | available)
    while cards:
        card = cards & -cards
        cards ^= card
        if card & due and _all_fit(rules, floating, int64(0), tops ^ card, available, gaps):
            return True
        if _all_fit(rules, floating, card, tops, available, gaps):
            return True
    return False


@helper
def _all_fit(
    rules: Rules, floating: int, moving: int, tops: int, available: int, gaps: int
) -> bool:
    """Whether each floating card has a host. A host that is brought in needs one too."""
    rest = ALL_CARDS
    while rest:
        card = lowest_bit(rest)
        peers, hosts = rules.peers[card], rules.hosts[card]
        rest &= ~peers
        room = gaps if rules.gap_fillers & peers else popcount(hosts & (tops | floating))
        for _ in range(popcount(peers & (floating | moving)) - room):
            spare = hosts & available & ~floating
            if not spare:
                return False
            floating |= spare & -spare
    return True
