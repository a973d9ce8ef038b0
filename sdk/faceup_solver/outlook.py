"""How likely a position is to be won, by a player who cannot see its face-down cards.

A position is described by small patterns, such as a card's state with those of its hosts.
Each pattern is a row of a table, which benchmarks/player_training.py learns by playing.
The rows' sum is the one hidden layer of a network. No pattern names a suit.
"""

import math
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from faceup_engine.game import Game, Passes
from faceup_solver.compiled import helper, int64, lowest_bit, popcount
from faceup_solver.encoding import (
    ACES,
    COVERING,
    DECK_SIZE,
    GROUND,
    HOME,
    NOWHERE,
    TALON,
    Array,
    Rules,
    Start,
)
from faceup_solver.scoring import lower_in_suit

# A card's state. A leader is the first face-up card of a column. One more means "built on".
_HOME, _HIDDEN, _IN_REACH, _OUT_OF_REACH, _LEADER, _, _SEATED, _ = range(_STATES := 8)
_PAIRS = _STATES * (_STATES + 1) // 2
# Its detail adds a talon card's place in its draw, or how many cards lie under a leader.
_TALON_DETAIL, _LEADER_DETAIL, _DETAILS = 8, 14, 28
_RANKS, _KINGS, _USES = 13, DECK_SIZE - 4, 8

# Where each kind of pattern starts in the table.
(
    _OWN,
    _SUIT,
    _BELOW,
    _COLOUR,
    _KING,
    _HOSTS,
    _TURN,
    _DEPTH,
    _COVER,
    _GAPS,
    _TALON,
    _LUCK,
    _READY,
    _TURNING,
    _PILE,
    ROWS,
) = accumulate(
    (
        _RANKS * _DETAILS * 4,
        _RANKS * _STATES * _STATES,
        _DETAILS * 6 * 4,
        3 * _PAIRS * _PAIRS,
        _DETAILS * 3 * 4,
        14 * _PAIRS,
        6 * _USES * 3 * 2,
        24 * _USES,
        3 * _RANKS * _RANKS,
        24 * 4,
        36 * 3,
        24 * 12,
        24 * 4,
        8 * 4,
        25 * 6,
    ),
    initial=0,
)
_MOST_PATTERNS = 8 * DECK_SIZE


class Network(NamedTuple):
    table: Array
    # Working arrays, for the position that was judged last.
    sums: Array
    rows: Array
    states: Array
    details: Array
    talon: Array


def table_path(game: Game) -> Path:
    """A game that has no table of its own uses that of the most similar."""
    name = "draw-1" if game.draw_count == 1 else "draw-3"
    name = "one-pass" if game.passes is Passes.ONE else name
    return Path(__file__).with_name("outlooks") / f"{'reserve' if game.has_reserve else name}.npz"


@cache
def learnt_table(game: Game) -> Array:
    with np.load(table_path(game)) as stored:
        return np.asarray(stored["table"], np.float32)


def new_network(table: Array) -> Network:
    sums, rows = np.zeros(table.shape[1], np.float32), np.zeros(_MOST_PATTERNS, np.int64)
    return Network(table, sums, rows, *np.zeros((3, NOWHERE), np.int64))


@helper
def judge(network: Network, patterns: int) -> float:
    """The chance of a win, from the first `patterns` rows. Half the sums count against it."""
    table, sums = network.table, network.sums
    for unit in range(len(sums)):
        sums[unit] = 0
    for index in range(patterns):
        row = table[np.uint64(network.rows[index])]
        for unit in range(len(sums)):
            sums[unit] += row[unit]
    odds = 0.0
    for unit in range(len(sums)):
        odds += max(sums[unit], 0) * (-1 if unit & 1 else 1)
    return 1 / (1 + math.exp(-odds))


@helper
def describe(
    rules: Rules, start: Start, network: Network, places: Array, waste: int, hidden: int
) -> int:
    """Lists the position's patterns in `network.rows`, and counts them.

    `hidden` includes any card that is about to be turned up.
    """
    states, details, rows = network.states, network.details, network.rows
    home = built_on = face_down = in_columns = grounded = bare = leaders = wanted = int64(0)
    for card in range(DECK_SIZE):
        place = int64(places[card])
        home |= int(place == HOME) << card
        built_on |= 1 << place
        grounded |= int(place == GROUND) << card
        in_columns |= int((place <= GROUND) | (place == COVERING)) << card
        face_down |= int(place == COVERING) << start.beneath[card]
    gaps = min(rules.columns - popcount(grounded), 2)
    due = (home << 4 | ACES) & ~home
    for card in range(DECK_SIZE):
        states[card] = details[card] = _HOME if home >> card & 1 else _HIDDEN
    rest = in_columns & ~hidden
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        is_built_on = built_on >> card & 1
        bare |= (1 - is_built_on) << card
        states[card] = details[card] = _SEATED + is_built_on
        if places[card] == COVERING or (places[card] == GROUND and card < _KINGS):
            states[card] = _LEADER + is_built_on
            details[card] = _LEADER_DETAIL + 2 * _depth(start, places, card) + is_built_on
            leaders |= 1 << card
            wanted |= rules.hosts[card]
    playable = due | (rules.gap_fillers if gaps else 0)
    for card in range(_KINGS):
        playable |= int(rules.hosts[card] & bare != 0) << card

    size, talon_size, out_of_reach = _describe_talon(
        rules, start, network, places, waste, hidden, due, playable, wanted
    )
    for card in range(DECK_SIZE):
        if home >> card & 1:
            continue
        rank, detail, lower = card >> 2, details[card], lower_in_suit(card)
        rows[size] = _OWN + (rank * _DETAILS + detail) * 4 + min(popcount(lower & ~home), 3)
        before = states[card - 4] if rank else _HOME
        rows[size + 1] = _SUIT + (rank * _STATES + states[card]) * _STATES + before
        unseen, stuck = min(popcount(lower & hidden), 5), min(popcount(lower & out_of_reach), 3)
        rows[size + 2] = _BELOW + (detail * 6 + unseen) * 4 + stuck
        size += 3
        if card >= _KINGS:
            rows[size] = _KING + (detail * 3 + gaps) * 4 + min(popcount(grounded & leaders), 3)
            size += 1
        elif leaders >> card & 1:
            hosts = _pair(states, (card + 4) ^ 1)
            rows[size] = _HOSTS + (detail - _LEADER_DETAIL) * _PAIRS + hosts
            size += 1
    for rank in range(1, _RANKS - 1):
        for card in range(4 * rank, 4 * rank + 2):
            pairs = _pair(states, card) * _PAIRS + _pair(states, (card + 4) ^ 1)
            rows[size] = _COLOUR + (rank >> 2) * _PAIRS * _PAIRS + pairs
            size += 1

    unseen = min(popcount(hidden & in_columns or hidden), 23)
    turning = hidden & in_columns & ~face_down
    depth = 1 + _depth(start, places, lowest_bit(turning)) if turning else 0
    ready = min(popcount(leaders & playable), 3)
    rows[size] = _GAPS + unseen * 4 + gaps
    rows[size + 1] = _TALON + min(talon_size, 35) * 3 + waste % rules.draw_count % 3
    rows[size + 2] = _LUCK + unseen * 12 + min(popcount(hidden & playable), 11)
    rows[size + 3] = _READY + unseen * 4 + ready
    rows[size + 4] = _TURNING + depth * 4 + ready
    rows[size + 5] = _PILE + min(popcount(hidden & ~in_columns), 24) * 6 + (unseen >> 2)
    return size + 6


@helper
def _describe_talon(
    rules: Rules,
    start: Start,
    network: Network,
    places: Array,
    waste: int,
    hidden: int,
    due: int,
    playable: int,
    wanted: int,
) -> tuple[int, int, int]:
    """The number of patterns, the number of known cards, and the set of those out of reach."""
    talon, rows = network.talon, network.rows
    count = size = in_reach = out_of_reach = shifts = int64(0)
    for index in range(len(start.talon)):
        talon[count] = card = start.talon[index]
        count += int((places[card] == TALON) & (hidden >> card & 1 == 0))
    if rules.redeals:
        for index in range(rules.draw_count - 1, count, rules.draw_count):
            in_reach |= 1 << talon[index]
        for index in range(waste - 1 if waste else count, count, rules.draw_count):
            in_reach |= 1 << talon[index]
    if count:
        in_reach |= 1 << talon[count - 1]
    turn = 0
    for index in range(count):
        card, cover = talon[index], talon[min(index + 1, count - 1)]
        is_out = 1 - (in_reach >> card & 1)
        out_of_reach |= is_out << card
        slot = 2 * min(turn, 2) + is_out
        network.states[card], network.details[card] = _IN_REACH + is_out, _TALON_DETAIL + slot
        use = 2 + (due >> card & 1) if playable >> card & 1 else rules.hosts[card] & in_reach != 0
        use = 2 * use + (wanted >> card & 1)
        rows[size] = _TURN + ((slot * _USES + use) * 3 + shifts) * 2 + (playable >> cover & 1)
        rows[size + 1] = _DEPTH + min(count - 1 - index, 23) * _USES + use
        rows[size + 2] = _COVER + (min(turn, 2) * _RANKS + (card >> 2)) * _RANKS + (cover >> 2)
        size += 2 + is_out
        # Each card that can be played brings later ones into reach.
        shifts = min(shifts + ((playable & in_reach) >> card & 1), 2)
        turn = 0 if turn + 1 == rules.draw_count else turn + 1
    return size, count, out_of_reach


@helper
def _depth(start: Start, places: Array, card: int) -> int:
    depth = 0
    while places[card] == COVERING:
        depth, card = depth + 1, int64(start.beneath[card])
    return min(depth, 6)


@helper
def _pair(states: Array, card: int) -> int:
    """The states of a card and of its twin in colour, in either order."""
    one, other = states[card], states[card ^ 3]
    high = max(one, other)
    return int64((high * (high + 1) >> 1) + min(one, other))
