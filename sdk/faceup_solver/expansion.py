"""Lists the steps out of each position in a layer of the beam, scored and hashed.

A step moves one card, after whatever it takes to reach it: draws, or shifting a run off it.
"""

from typing import Any, NamedTuple

import numpy as np

from faceup_solver.compiled import helper, int64, kernel, lowest_bit, popcount
from faceup_solver.encoding import (
    ACES,
    ALL_CARDS,
    CELL,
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
)
from faceup_solver.scoring import (
    Weights,
    column_penalty,
    footing_penalty,
    lower_in_suit,
    talon_penalty,
    waste_penalty,
)

STEP = np.dtype(
    [
        ("key", np.int64),  # the hash of where the cards are afterwards
        ("parent", np.int32),  # an index into the layer before
        ("score", np.int32),
        ("moves", np.int16),  # since the start
        ("group", np.uint16),  # a hash of which cards still lie where they began in the columns
        ("waste", np.uint8),  # its size afterwards
        ("card", np.uint8),
        ("onto", np.uint8),
        ("shift_to", np.uint8),  # where the run on the card goes first, or NOWHERE
    ],
    align=True,
)
# No position has more steps than this: four hosts, a gap, a cell and home for each card.
MAX_STEPS = 7 * DECK_SIZE
_SPACES = 1 << GROUND | 1 << CELL


class Scratch(NamedTuple):
    """Working arrays for the current position, for each card in a column."""

    above: Array  # the card on it
    pile: Array  # the set of it and the cards beneath
    penalty: Array
    waste_penalty: Array  # by the waste's size, rather than by card


class Sets(NamedTuple):
    """Bit sets of the cards in the current position."""

    home: int
    talon: int
    in_cells: int
    reserve_top: int
    tops: int
    movable: int  # the tops, and the cards whose runs reach them


class Context(NamedTuple):
    keys: Array  # a random number for each card in each place
    group_keys: Array  # the same, but zero for any place other than the card's first
    start: Start
    merges_hosts: bool  # see `layers.position_keys`


@kernel
def expand(
    rules: Rules,
    weights: Weights,
    context: Context,
    scratch: Scratch,
    layer: Array,
    places: Array,
    limit: int,
    steps: Array,
) -> tuple[int, int, bool]:
    """Fills `steps`, leaving out positions that cannot win in under `limit` moves.

    Returns their number, the index of the layer's shortest win or -1, and whether all fitted.
    """
    size, winner = int64(0), -1
    for parent in range(len(layer)):
        if size + MAX_STEPS > len(steps):
            return size, winner, False
        node = layer[parent]
        sets, score, needed = _analyse(
            rules, weights, context.start, scratch, places[parent], node["waste"]
        )
        if node["moves"] + needed >= limit:
            continue
        if sets.home == ALL_CARDS:
            winner, limit = parent, node["moves"]
            continue
        first = size
        size = _list_steps(rules, context, scratch, node, places[parent], sets, steps, size)
        if sets.talon and not rules.redeals:
            _weigh_waste(rules, weights, context, scratch, sets.talon)
        for index in range(first, size):
            step = steps[index]
            step["parent"] = parent
            change = _score_step(rules, weights, context, scratch, node, places[parent], step)
            if sets.reserve_top and places[parent, step["card"]] == GROUND:
                change += _refill(
                    rules, weights, context, scratch, lowest_bit(sets.reserve_top), step
                )
            change += _position_penalty(rules, weights, scratch, places[parent], sets, step)
            step["score"] = score + change
    return size, winner, True


@helper
def _analyse(
    rules: Rules, weights: Weights, start: Start, scratch: Scratch, places: Array, waste: int
) -> tuple[Sets, int, int]:
    """Also the penalty of the position's cards, and the fewest moves that a win could take."""
    home = talon = in_cells = bottoms = tops = movable = score = detours = 0
    for card in range(DECK_SIZE):
        scratch.above[card] = NOWHERE
    for card in range(DECK_SIZE):
        scratch.above[start.beneath[card] if places[card] == COVERING else places[card]] = card
        home |= int(places[card] == HOME) << card
        talon |= int(places[card] == TALON) << card
        in_cells |= int(places[card] == CELL) << card
        bottoms |= int(places[card] == GROUND) << card
    rest = talon
    while rest:
        score += talon_penalty(weights, lowest_bit(rest))
        rest &= rest - 1
    rest = in_cells
    while rest:
        score += footing_penalty(rules, weights, lowest_bit(rest), int64(CELL))
        rest &= rest - 1
    pile = reserve_top = int64(0)
    for index in range(len(start.reserve)):
        card = start.reserve[index]
        if places[card] != RESERVE:
            break
        scratch.penalty[card] = column_penalty(rules, weights, card, pile, False)
        score += scratch.penalty[card]
        reserve_top = 1 << card
        pile |= reserve_top
    while bottoms:
        card = lowest_bit(bottoms)
        bottoms &= bottoms - 1
        pile = run = top = int64(0)
        while card != NOWHERE:
            face_up = 0 if places[card] == COVERING else top
            rides = rules.carriers[card] & face_up != 0
            seated = rules.hosts[card] & face_up if top else rules.gap_fillers >> card & 1
            scratch.penalty[card] = column_penalty(rules, weights, card, pile, seated != 0)
            score += scratch.penalty[card]
            score += footing_penalty(rules, weights, card, int64(places[card]))
            # It must leave before it can go home, and no card beneath can carry it away.
            detours += not rides and pile & lower_in_suit(card) != 0
            top = 1 << card
            run = run | top if rides else top
            pile |= top
            scratch.pile[card] = pile
            card = scratch.above[card]
        tops |= top
        movable |= run
    stock = popcount(talon) - waste
    draws = (stock + rules.draw_count - 1) // rules.draw_count if stock else 0
    needed = DECK_SIZE - popcount(home) + detours + draws
    return Sets(home, talon, in_cells, reserve_top, tops, movable), score, needed


@helper
def _weigh_waste(
    rules: Rules, weights: Weights, context: Context, scratch: Scratch, talon: int
) -> None:
    beneath, size = int64(0), 0
    for index in range(len(context.start.talon)):
        card = context.start.talon[index]
        if talon >> card & 1:
            penalty = waste_penalty(rules, weights, card, beneath)
            scratch.waste_penalty[size + 1] = scratch.waste_penalty[size] + penalty
            beneath |= 1 << card
            size += 1


@helper
def _list_steps(
    rules: Rules,
    context: Context,
    scratch: Scratch,
    node: Any,
    places: Array,
    sets: Sets,
    steps: Array,
    size: int,
) -> int:
    home, talon, in_cells, reserve_top, tops, movable = sets
    moves, waste = node["moves"] + 1, int64(node["waste"])
    due = (home << 4 | ACES) & ~home
    # All gaps are equivalent, so only one is tried. The same goes for free cells.
    gaps, free_cells = rules.columns - popcount(tops), rules.cells - popcount(in_cells)
    fillers = rules.gap_fillers if gaps else 0
    leaving = (tops | in_cells | reserve_top) & due

    rest = leaving
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        if rules.safe_after[card] & ~home == 0:
            return _add(steps, size, card, 1 << HOME, moves, waste)

    rest = movable | in_cells | reserve_top
    rest |= home & ~(home >> 4) if rules.foundation_return else 0
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        targets = rules.hosts[card] & tops
        if context.merges_hosts and rules.hosts[card] >> places[card] & 1:
            targets = 0  # from one host to another changes nothing
        if places[card] != GROUND:
            targets |= (fillers >> card & 1) << GROUND
        if rules.run_needs_room and targets and (movable & ~tops) >> card & 1:
            length, room = _run_length(scratch, card), (free_cells + 1) << gaps
            if length > room:
                targets = 0
            elif 2 * length > room:  # a gap that it goes to is no help on the way
                targets &= ALL_CARDS
        targets |= (leaving >> card & 1) << HOME
        if free_cells:
            targets |= (tops >> card & 1) << CELL
        size = _add(steps, size, card, targets, moves, waste)
        if context.merges_hosts and (due & movable & ~tops) >> card & 1:
            other_hosts = rules.hosts[scratch.above[card]] & tops
            if other_hosts:
                size = _add(steps, size, card, 1 << HOME, moves + 1, waste)
                steps[size - 1]["shift_to"] = lowest_bit(other_hosts)

    # Drawing changes no column, so it can always wait until the drawn card is played.
    talon_size, shown = popcount(talon), 0
    passed = index = 0
    while talon and not shown >> waste & 1:
        shown |= 1 << waste
        if waste:
            while passed < waste:
                passed += talon >> context.start.talon[index] & 1
                index += 1
            card = context.start.talon[index - 1]
            targets = rules.hosts[card] & tops
            targets |= (fillers >> card & 1) << GROUND | (due >> card & 1) << HOME
            size = _add(steps, size, card, targets, moves, waste - 1)
        moves += 1
        if waste < talon_size:
            waste = min(waste + rules.draw_count, talon_size)
        elif rules.redeals:
            waste = passed = index = 0
    return size


@helper
def _run_length(scratch: Scratch, card: int) -> int:
    length = 0
    while card != NOWHERE:
        length, card = length + 1, scratch.above[card]
    return length


@helper
def _add(steps: Array, size: int, card: int, targets: int, moves: int, waste: int) -> int:
    while targets:
        step = steps[size]
        step["card"], step["onto"], step["shift_to"] = card, lowest_bit(targets), NOWHERE
        step["moves"], step["waste"] = moves, waste
        targets &= targets - 1
        size += 1
    return size


@helper
def _score_step(
    rules: Rules,
    weights: Weights,
    context: Context,
    scratch: Scratch,
    node: Any,
    places: Array,
    step: Any,
) -> int:
    """Sets the step's key, and returns its change to the position's penalty."""
    card, onto = int64(step["card"]), int64(step["onto"])
    source = places[card]
    # A run shifted aside goes between merged hosts, which share a key.
    step["key"] = node["key"] ^ context.keys[card, source] ^ context.keys[card, onto]
    step["group"] = (
        node["group"] ^ context.group_keys[card, source] ^ context.group_keys[card, onto]
    )
    change = 0
    if source == TALON:
        change -= talon_penalty(weights, card)
    elif source != HOME:
        change -= footing_penalty(rules, weights, card, int64(source))
        change -= 0 if source == CELL else scratch.penalty[card]
    pile = int64(0)
    if onto == CELL:
        change += footing_penalty(rules, weights, card, onto)
    elif onto != HOME:
        pile = 0 if onto == GROUND else scratch.pile[onto]
        change += footing_penalty(rules, weights, card, onto)
        change += column_penalty(rules, weights, card, pile, True)
        pile |= 1 << card
    elif step["shift_to"] != NOWHERE:
        pile = scratch.pile[step["shift_to"]]
    carried = scratch.above[card]
    while carried != NOWHERE:
        change += column_penalty(rules, weights, carried, pile, True)
        change += weights.carried - scratch.penalty[carried]
        pile |= 1 << carried
        carried = scratch.above[carried]
    return change


@helper
def _refill(
    rules: Rules, weights: Weights, context: Context, scratch: Scratch, card: int, step: Any
) -> int:
    """The step emptied a column, so the reserve's top card moves too."""
    step["key"] ^= context.keys[card, RESERVE] ^ context.keys[card, GROUND]
    step["group"] ^= context.group_keys[card, RESERVE]
    after = footing_penalty(rules, weights, card, int64(GROUND))
    after += column_penalty(rules, weights, card, int64(0), True)
    return int64(after - scratch.penalty[card])


@helper
def _position_penalty(
    rules: Rules, weights: Weights, scratch: Scratch, places: Array, sets: Sets, step: Any
) -> int:
    """The penalties, after the step, that belong to the whole position."""
    stock = popcount(sets.talon & ~(1 << step["card"])) - step["waste"]
    penalty = weights.move * step["moves"] + weights.stock * stock
    if sets.talon and not rules.redeals:
        penalty += scratch.waste_penalty[step["waste"]]
    if weights.cramped:
        spaces = rules.cells - popcount(sets.in_cells) + rules.columns - popcount(sets.tops)
        spaces += (_SPACES >> places[step["card"]] & 1) - (_SPACES >> step["onto"] & 1)
        penalty += weights.cramped // (1 + spaces)
    return int64(penalty)
