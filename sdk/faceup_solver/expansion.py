"""Lists the steps out of each position in a layer of the beam, scored and hashed.

A step moves one card, after whatever it takes to reach it: draws, or shifting a run off it.
"""

from typing import Any, NamedTuple

import numpy as np

from faceup_solver.compiled import count, helper, kernel, lowest, word
from faceup_solver.encoding import (
    ACES,
    ALL_CARDS,
    DECK_SIZE,
    GROUND,
    HOME,
    NOWHERE,
    TALON,
    Array,
    Rules,
)
from faceup_solver.scoring import Weights, column_penalty, lower_in_suit, talon_penalty

STEP = np.dtype(
    [
        ("key", np.int64),  # the hash of where the cards are afterwards
        ("parent", np.int32),  # an index into the layer before
        ("score", np.int32),
        ("moves", np.int16),  # since the start
        ("waste", np.uint8),  # its size afterwards
        ("card", np.uint8),
        ("onto", np.uint8),
        ("aside", np.uint8),  # where the run on the card goes first, or NOWHERE
    ],
    align=True,
)
# No position has more steps than this: five places for each card.
MOST_STEPS = 5 * DECK_SIZE


class Scratch(NamedTuple):
    """What is worked out about the position in hand, for each card in a column."""

    above: Array  # the card on it
    pile: Array  # the set of it and the cards beneath
    penalty: Array


class Context(NamedTuple):
    keys: Array  # a random number for each card in each place
    talon: Array  # as it was at the start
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
    size, winner = word(0), -1
    for parent in range(len(layer)):
        if size + MOST_STEPS > len(steps):
            return size, winner, False
        node = layer[parent]
        home, talon, tops, movable, score, needed = _survey(
            rules, weights, scratch, places[parent], node["waste"]
        )
        if node["moves"] + needed >= limit:
            continue
        if home == ALL_CARDS:
            winner, limit = parent, node["moves"]
            continue
        first = size
        size = _list_steps(
            rules, context, scratch, node, places[parent], home, talon, tops, movable, steps, size
        )
        for index in range(first, size):
            step = steps[index]
            step["parent"] = parent
            change = _assess(rules, weights, context, scratch, node, places[parent], step)
            stock = count(talon & ~(1 << step["card"])) - step["waste"]
            step["score"] = score + change + weights.move * step["moves"] + weights.stock * stock
    return size, winner, True


@helper
def _survey(
    rules: Rules, weights: Weights, scratch: Scratch, places: Array, waste: int
) -> tuple[int, int, int, int, int, int]:
    """Four sets of cards, the position's penalty, and the fewest moves that a win could take."""
    home = talon = bottoms = tops = movable = score = detours = 0
    for card in range(DECK_SIZE):
        scratch.above[card] = NOWHERE
    for card in range(DECK_SIZE):
        scratch.above[places[card]] = card
        home |= int(places[card] == HOME) << card
        talon |= int(places[card] == TALON) << card
        bottoms |= int(places[card] == GROUND) << card
    rest = talon
    while rest:
        score += talon_penalty(weights, lowest(rest))
        rest &= rest - 1
    while bottoms:
        card = lowest(bottoms)
        bottoms &= bottoms - 1
        pile = run = top = word(0)
        while card != NOWHERE:
            rides = rules.moves_runs and rules.hosts[card] & top != 0
            seated = rules.hosts[card] & top if top else rules.gap_fillers >> card & 1
            scratch.penalty[card] = column_penalty(rules, weights, card, pile, seated != 0)
            score += scratch.penalty[card]
            # It must leave before it can go home, and no card beneath can carry it away.
            detours += not rides and pile & lower_in_suit(card) != 0
            top = 1 << card
            run = run | top if rides else top
            pile |= top
            scratch.pile[card] = pile
            card = scratch.above[card]
        tops |= top
        movable |= run
    stock = count(talon) - waste
    draws = (stock + rules.draw_count - 1) // rules.draw_count if stock else 0
    return home, talon, tops, movable, score, DECK_SIZE - count(home) + detours + draws


@helper
def _list_steps(
    rules: Rules,
    context: Context,
    scratch: Scratch,
    node: Any,
    places: Array,
    home: int,
    talon: int,
    tops: int,
    movable: int,
    steps: Array,
    size: int,
) -> int:
    moves, waste = node["moves"] + 1, word(node["waste"])
    due = (home << 4 | ACES) & ~home
    # All gaps are alike, so one stands for them all.
    fillers = rules.gap_fillers if count(tops) < rules.columns else 0

    rest = tops & due
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        if rules.safe_after[card] & ~home == 0:
            return _add(steps, size, card, 1 << HOME, moves, waste)

    rest = movable | (home & ~(home >> 4) if rules.foundation_return else 0)
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        targets = rules.hosts[card] & tops
        if context.merges_hosts and rules.hosts[card] >> places[card] & 1:
            targets = 0  # from one host to another changes nothing
        if places[card] != GROUND:
            targets |= (fillers >> card & 1) << GROUND
        targets |= ((tops & due) >> card & 1) << HOME
        size = _add(steps, size, card, targets, moves, waste)
        if context.merges_hosts and (due & ~tops) >> card & 1:
            other_hosts = rules.hosts[scratch.above[card]] & tops
            if other_hosts:
                size = _add(steps, size, card, 1 << HOME, moves + 1, waste)
                steps[size - 1]["aside"] = lowest(other_hosts)

    # Drawing changes no column, so it can always wait until the drawn card is played.
    talon_size, shown = count(talon), 0
    passed = index = 0
    while talon and not shown >> waste & 1:
        shown |= 1 << waste
        if waste:
            while passed < waste:
                passed += talon >> context.talon[index] & 1
                index += 1
            card = context.talon[index - 1]
            targets = rules.hosts[card] & tops
            targets |= (fillers >> card & 1) << GROUND | (due >> card & 1) << HOME
            size = _add(steps, size, card, targets, moves, waste - 1)
        moves += 1
        if waste == talon_size:
            waste = passed = index = 0
        else:
            waste = min(waste + rules.draw_count, talon_size)
    return size


@helper
def _add(steps: Array, size: int, card: int, targets: int, moves: int, waste: int) -> int:
    while targets:
        step = steps[size]
        step["card"], step["onto"], step["aside"] = card, lowest(targets), NOWHERE
        step["moves"], step["waste"] = moves, waste
        targets &= targets - 1
        size += 1
    return size


@helper
def _assess(
    rules: Rules,
    weights: Weights,
    context: Context,
    scratch: Scratch,
    node: Any,
    places: Array,
    step: Any,
) -> int:
    """Sets the step's key, and returns its change to the position's penalty."""
    card, onto = word(step["card"]), word(step["onto"])
    source = places[card]
    # A run shifted aside goes between merged hosts, which share a key.
    step["key"] = node["key"] ^ context.keys[card, source] ^ context.keys[card, onto]
    change = 0
    if source == TALON:
        change -= talon_penalty(weights, card)
    elif source != HOME:
        change -= scratch.penalty[card]
    pile = word(0)
    if onto != HOME:
        pile = 0 if onto == GROUND else scratch.pile[onto]
        change += column_penalty(rules, weights, card, pile, True)
        pile |= 1 << card
    elif step["aside"] != NOWHERE:
        pile = scratch.pile[step["aside"]]
    carried = scratch.above[card]
    while carried != NOWHERE:
        change += column_penalty(rules, weights, carried, pile, True)
        change -= scratch.penalty[carried]
        pile |= 1 << carried
        carried = scratch.above[carried]
    return change
