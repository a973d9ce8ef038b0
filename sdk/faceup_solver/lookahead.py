"""The compiled part of the player: lines that end by turning up a card, and playouts of them.

A playout knows a sample's face-down cards, but looks at none before it is turned up.
So a line is never credited with later choices that only hindsight could make.
"""

from typing import Any, NamedTuple, cast

import numpy as np

from faceup_engine.board import Board
from faceup_engine.game import Game
from faceup_solver.compiled import hash31, helper, int64, kernel
from faceup_solver.encoding import (
    COVERING,
    DECK_SIZE,
    GROUND,
    HOME,
    NOWHERE,
    RESERVE,
    TALON,
    Array,
    Rules,
    Start,
    encode,
    encode_rules,
    moves_runs_freely,
)
from faceup_solver.expansion import MAX_STEPS, STEP, Context, Scratch, expand
from faceup_solver.layers import NO_LIMIT, make_step, position_keys
from faceup_solver.outlook import Network, describe, judge
from faceup_solver.scoring import Weights

# These count cards, and never ask which lies beneath which.
_BLIND = Weights(0, 50, 0, 0, 0, 50, 0, 0, 0, 0, 0, 110, 1, 0, column=20)
# Compiled in place, so that the work for weights of zero drops out.
_expand = helper(cast(Any, expand).py_func)
_NEWEST = 24  # a search that has lost patience goes on from the best of this many positions
_MOST_TURNS = 62
_DRAWING = 1 << _MOST_TURNS


class Effort(NamedTuple):
    breadth: int  # a search expands this many positions, nearest first
    patience: int  # or up to this many until it has a line, and then goes depth first
    nodes: int


class Tree(NamedTuple):
    """A search, and its working arrays. It starts from the first node."""

    rules: Rules
    context: Context
    scratch: Scratch
    effort: Effort
    steps: Array
    nodes: Array  # a step whose card is NOWHERE is a draw
    places: Array
    keys: Array
    slots: Array  # a node for each hash. Stale entries fail the check of their key.
    queue: Array
    turns: Array  # the ways to turn up a card that have been met
    offered: Array  # for each node, the set of those that a step before it had too
    ends: Array  # the last node of each line
    chances: Array  # of each line


def new_tree(game: Game, board: Board, effort: Effort) -> Tree:
    merges_hosts, start = moves_runs_freely(game), encode(board)
    keys, size = position_keys(game, merges_hosts), effort.nodes
    tree = Tree(
        encode_rules(game),
        Context(keys, np.zeros_like(keys), start, merges_hosts),
        Scratch(*np.zeros((len(Scratch._fields), NOWHERE), np.int64)),
        effort,
        steps=np.zeros(MAX_STEPS + 1, STEP),
        nodes=np.zeros(size, STEP),
        places=np.zeros((size, DECK_SIZE), np.uint8),
        keys=np.zeros(size, np.int64),
        slots=np.zeros(8 << size.bit_length(), np.int32),
        queue=np.zeros(size, np.int64),
        turns=np.zeros(_MOST_TURNS, np.int64),
        offered=np.zeros(size, np.int64),
        ends=np.zeros(size, np.int64),
        chances=np.zeros(size),
    )
    tree.places[0], tree.nodes["waste"][0] = start.places, len(board.waste)
    return tree


@kernel
def find_lines(tree: Tree, network: Network) -> tuple[int, int]:
    """Returns the number of lines, and of positions searched.

    With no card left to turn up, the one line that it may find is a win.
    A step that could as well follow the turning up is left out: it is better chosen afterwards.
    """
    rules, start, nodes, places = tree.rules, tree.context.start, tree.nodes, tree.places
    hidden = face_down(rules, start, places[0], int64(nodes[0]["waste"]))
    refills = len(start.reserve) > 1 and places[0, start.reserve[1]] == RESERVE
    may_draw = not rules.redeals and len(start.talon) > 0 and hidden >> start.talon[-1] & 1 != 0
    nodes[0]["key"] = nodes[0]["moves"] = tree.queue[0] = tree.offered[0] = 0
    tree.keys[0] = _waste_key(rules, int64(nodes[0]["waste"]))
    tree.slots[hash31(tree.keys[0]) & len(tree.slots) - 1] = 0
    size, head, tail, lines, searched, turns = int64(1), int64(0), int64(1), 0, 0, int64(0)
    while head < tail and not (lines and searched >= tree.effort.breadth):
        if hidden and searched < tree.effort.patience:
            parent, head = tree.queue[head], head + 1
        else:
            parent, tail = _pop_best(tree, head, tail), tail - 1
        searched += 1
        if parent:
            _place_cards(tree, parent)
        if not hidden and _is_sorted(places[parent]):
            tree.ends[0], tree.chances[0] = parent, 1
            return 1, searched
        count, _, _ = _expand(
            rules,
            _BLIND,
            tree.context,
            tree.scratch,
            nodes[parent : parent + 1],
            places[parent : parent + 1],
            int64(NO_LIMIT),
            tree.steps,
        )
        if may_draw:
            step = tree.steps[count]
            step["key"], step["card"] = nodes[parent]["key"], NOWHERE
            step["waste"] = _after_draw(rules, start, places[parent], nodes[parent]["waste"])
            count += 1
        offers = int64(0)
        for turns_up in (True, False):
            for index in range(count):
                step = tree.steps[index]
                card = int64(step["card"])
                source = NOWHERE if card == NOWHERE else int64(places[parent, card])
                is_turn = source in (NOWHERE, COVERING) or (refills and source in (RESERVE, GROUND))
                if is_turn != turns_up or hidden >> card & 1:
                    continue
                if is_turn:
                    turn = _DRAWING
                    if card != NOWHERE:
                        turn, turns = _turn_bit(tree, turns, step["key"] ^ nodes[parent]["key"])
                    offers |= turn
                    if tree.offered[parent] & turn:
                        continue
                offered = offers & ~_DRAWING if source == TALON else offers
                key = step["key"] + _waste_key(rules, int64(step["waste"]))
                slot = hash31(key) & len(tree.slots) - 1
                if tree.slots[slot] < size and tree.keys[tree.slots[slot]] == key:
                    tree.offered[tree.slots[slot]] |= offered
                    continue
                if size == len(nodes):
                    return lines, searched
                step["parent"] = parent
                nodes[size], tree.keys[size], tree.offered[size] = step, key, offered
                tree.slots[slot] = size
                if is_turn:
                    _place_cards(tree, size)
                    waste = int64(step["waste"])
                    patterns = describe(rules, start, network, places[size], waste, hidden)
                    tree.ends[lines], tree.chances[lines] = size, judge(network, patterns)
                    lines += 1
                else:
                    tree.queue[tail], tail = size, tail + 1
                size += 1
    return lines, searched


@kernel
def play_out(
    tree: Tree,
    network: Network,
    guess: Start,
    places: Array,
    wastes: Array,
    shuffles: Array,
    horizon: int,
    results: Array,
) -> int:
    """Plays on from each position under each shuffle, and returns the positions searched.

    A result is 1 for a win, 0 for a loss, or the outlook after `horizon` more lines.
    """
    total = 0
    for sample in range(len(shuffles)):
        for index in range(len(places)):
            shuffle_into(tree, guess, places[index], shuffles[sample])
            tree.nodes[0]["waste"] = wastes[index]
            chance = 0.0
            for _ in range(horizon):
                lines, searched = find_lines(tree, network)
                total += searched
                chance = follow_best(tree, lines)
                if chance in (0.0, 1.0):
                    break
            results[index, sample] = chance
    return total


@helper
def follow_best(tree: Tree, lines: int) -> float:
    """Starts the tree from the end of its best line, and returns that line's chance."""
    if not lines:
        return 0.0
    best = 0
    for line in range(lines):
        best = line if tree.chances[line] > tree.chances[best] else best
    _copy(tree.places[tree.ends[best]], tree.places[0])
    tree.nodes[0]["waste"] = tree.nodes[tree.ends[best]]["waste"]
    return float(tree.chances[best])


@helper
def shuffle_into(tree: Tree, guess: Start, places: Array, shuffle: Array) -> None:
    """Starts the tree from `places`, with `shuffle[card]` standing in for each card."""
    start = tree.context.start
    for card in range(DECK_SIZE):
        tree.places[0, shuffle[card]] = shuffle[places[card]]
        start.beneath[shuffle[card]] = shuffle[guess.beneath[card]]
    for index in range(len(guess.talon)):
        start.talon[index] = shuffle[guess.talon[index]]
    for index in range(len(guess.reserve)):
        start.reserve[index] = shuffle[guess.reserve[index]]


@helper
def face_down(rules: Rules, start: Start, places: Array, waste: int) -> int:
    """A stock that can be gone through again counts as known, since a look costs nothing."""
    cards = int64(0)
    for card in range(DECK_SIZE):
        cards |= int(places[card] == COVERING) << start.beneath[card]
    for index in range(1, len(start.reserve)):
        cards |= int(places[start.reserve[index]] == RESERVE) << start.reserve[index - 1]
    for index in range(0 if rules.redeals else len(start.talon)):
        if places[start.talon[index]] == TALON:
            cards |= int(waste <= 0) << start.talon[index]
            waste -= 1
    return cards


@helper
def _place_cards(tree: Tree, node: int) -> None:
    step = tree.nodes[node]
    before, after = tree.places[step["parent"]], tree.places[node]
    if step["card"] == NOWHERE:
        _copy(before, after)
    else:
        make_step(step, tree.context.start.reserve, before, after)


@helper
def _waste_key(rules: Rules, waste: int) -> int:
    """After whole draws, the same cards are in reach as after a redeal."""
    return 0 if rules.redeals and waste % rules.draw_count == 0 else waste


@helper
def _after_draw(rules: Rules, start: Start, places: Array, waste: int) -> int:
    size = 0
    for index in range(len(start.talon)):
        size += places[start.talon[index]] == TALON
    return min(int64(waste) + rules.draw_count, size)


@helper
def _turn_bit(tree: Tree, turns: int, key: int) -> tuple[int, int]:
    """The bit that stands for a step in `offered`, or 0 if none is left, and the bits in use."""
    for index in range(turns):
        if tree.turns[index] == key:
            return 1 << index, turns
    if turns == _MOST_TURNS:
        return 0, turns
    tree.turns[turns] = key
    return 1 << turns, turns + 1


@helper
def _pop_best(tree: Tree, head: int, tail: int) -> int:
    queue, best = tree.queue, tail - 1
    for index in range(max(head, tail - _NEWEST), tail):
        if tree.nodes[queue[index]]["score"] < tree.nodes[queue[best]]["score"]:
            best = index
    node, queue[best] = queue[best], queue[tail - 1]
    return int64(node)


@helper
def _is_sorted(places: Array) -> bool:
    """Whether every card is home or face up in a column, from where all can go home."""
    highest = 0
    for card in range(DECK_SIZE):
        highest = max(highest, int64(places[card]))
    return highest <= HOME


@helper
def _copy(source: Array, target: Array) -> None:
    for card in range(DECK_SIZE):
        target[card] = source[card]
