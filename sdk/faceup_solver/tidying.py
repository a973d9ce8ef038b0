"""The compiled part of `lines`: leaves out each placement that a line still wins without.

It follows the rules only to choose a line. The engine replays the one that it chooses.
"""

from typing import NamedTuple

from faceup_solver.compiled import helper, int64, kernel
from faceup_solver.encoding import (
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

NO_WIN = -1


class Replay(NamedTuple):
    """Where it starts, and its working arrays."""

    rules: Rules
    start: Start
    first_ends: Array  # the top card of each column, then the card in each cell, or NOWHERE
    first_waste: int
    places: Array
    above: Array  # the card on each card
    ends: Array
    line: Array  # rows of a card and where it goes: an index of `ends`, HOME, or TALON for a draw


@kernel
def tidy(replay: Replay, placements: Array) -> int:
    """Each placement is a row of a card, its new place, and where the run on it goes first.

    Leaves the moves in `replay.line`, and returns their number or NO_WIN.
    """
    has_shrunk = True
    while True:
        length = _play(replay, placements)
        if length == NO_WIN or not has_shrunk:
            return length
        has_shrunk = False
        for index in range(len(placements)):
            card = placements[index, 0]
            if card != NOWHERE and _moves_again(placements, index):
                placements[index, 0] = NOWHERE
                without = _play(replay, placements)
                if NO_WIN < without <= length:
                    length, has_shrunk = without, True
                else:
                    placements[index, 0] = card


@helper
def _moves_again(placements: Array, index: int) -> bool:
    later = index + 1
    while later < len(placements) and placements[later, 0] != placements[index, 0]:
        later += 1
    return later < len(placements)


@helper
def _play(replay: Replay, placements: Array) -> int:
    """Skips a placement whose card is NOWHERE, or is there already."""
    rules, start, places, above = replay.rules, replay.start, replay.places, replay.above
    for card in range(DECK_SIZE):
        places[card], above[card] = start.places[card], NOWHERE
    for card in range(DECK_SIZE):
        above[start.beneath[card]] = card
    for end in range(len(replay.ends)):
        replay.ends[end] = replay.first_ends[end]
    length, waste = int64(0), replay.first_waste
    for index in range(len(placements)):
        card, onto, shift_to = placements[index, 0], placements[index, 1], placements[index, 2]
        if card == NOWHERE or places[card] == onto:
            continue
        if places[card] == TALON:
            draws, waste = _draws_to_show(rules, start, places, card, waste)
            if draws < 0:
                return NO_WIN
            for _ in range(draws):
                replay.line[length, 0], replay.line[length, 1] = card, TALON
                length += 1
        while True:
            is_shift = shift_to != NOWHERE and above[card] != NOWHERE
            moved = above[card] if is_shift else card
            target = _carry(replay, moved, shift_to if is_shift else onto)
            if target == NOWHERE:
                return NO_WIN
            replay.line[length, 0], replay.line[length, 1] = moved, target
            length += 1
            if not is_shift:
                break
    for card in range(DECK_SIZE):
        if places[card] != HOME:
            return NO_WIN
    return length


@helper
def _draws_to_show(
    rules: Rules, start: Start, places: Array, card: int, waste: int
) -> tuple[int, int]:
    """Negative if none will. Also the waste's size once the card is played."""
    size = wanted = 0
    for index in range(len(start.talon)):
        size += places[start.talon[index]] == TALON
        wanted = size if start.talon[index] == card else wanted
    # The rest of this pass and one whole pass show every card that can be shown.
    for draws in range(2 * size + 2):
        if waste == wanted:
            return draws, waste - 1
        if waste < size:
            waste = min(waste + rules.draw_count, size)
        elif rules.redeals:
            waste = 0
    return -1, waste


@helper
def _carry(replay: Replay, card: int, onto: int) -> int:
    """Returns the move's target, or NOWHERE if it is not legal."""
    rules, places, above, ends = replay.rules, replay.places, replay.above, replay.ends
    source, last, size = places[card], card, int64(1)
    while above[last] != NOWHERE:
        last, size = above[last], size + 1
        if not rules.carriers[last] >> places[last] & 1:
            return NOWHERE
    reserve_top = _reserve_top(replay)
    if source == RESERVE and card != reserve_top:
        return NOWHERE
    is_buried = card + 4 < DECK_SIZE and places[card + 4] == HOME
    if source == HOME and (is_buried or not rules.foundation_return):
        return NOWHERE
    target = _target(replay, card, onto, size)
    if target == NOWHERE:
        return NOWHERE

    beneath = replay.start.beneath[card] if source == COVERING else source
    for end in range(len(ends)):
        if ends[end] == last:
            ends[end] = beneath if beneath < DECK_SIZE else NOWHERE
            if source == GROUND and reserve_top != NOWHERE:
                ends[end], places[reserve_top] = reserve_top, GROUND
    places[card], above[beneath], above[onto] = onto, NOWHERE, card
    if target != HOME:
        ends[target] = last
    return target


@helper
def _target(replay: Replay, card: int, onto: int, size: int) -> int:
    rules, places, ends = replay.rules, replay.places, replay.ends
    if onto == HOME:
        return int64(HOME if size == 1 and (card < 4 or places[card - 4] == HOME) else NOWHERE)
    column = cell = int64(NOWHERE)
    gaps = free_cells = 0
    for end in range(len(ends) - 1, rules.columns - 1, -1):
        if ends[end] == NOWHERE:
            cell, free_cells = end, free_cells + 1
    if onto == CELL:
        is_in_column = places[card] <= GROUND or places[card] == COVERING
        return int64(cell if size == 1 and is_in_column else NOWHERE)
    for end in range(rules.columns - 1, -1, -1):
        gaps += ends[end] == NOWHERE
        if ends[end] == (NOWHERE if onto == GROUND else onto):
            column = end
    has_room = not rules.run_needs_room or size <= (free_cells + 1) << gaps >> (onto == GROUND)
    return int64(column if has_room else NOWHERE)


@helper
def _reserve_top(replay: Replay) -> int:
    top = int64(NOWHERE)
    for index in range(len(replay.start.reserve)):
        if replay.places[replay.start.reserve[index]] == RESERVE:
            top = replay.start.reserve[index]
    return top
