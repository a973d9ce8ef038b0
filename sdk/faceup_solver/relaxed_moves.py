"""The moves of a relaxed and much smaller game, which has a win whenever the real one does.

A card that has moved to a column "floats": the relaxed game forgets where it lies, and asks only
that floating cards never outnumber the hosts that could hold them. Each real move is a move
there too, or changes nothing. Gaps and cells count as hosts, and runs need no room. While a
reserve lasts it fills each gap, so no floating card can have one.

The talon's later cards may be made "wild", and then it forgets them altogether: each counts as
home for the card above it, and comes to a column whenever it is wanted as a host. Whether an
earlier card can be drawn does not depend on them, except that playing them can show the last
earlier card. That one ends the shortened talon, so it can always be drawn.
"""

from typing import NamedTuple

import numpy as np

from faceup_engine.board import Board
from faceup_solver.compiled import helper, int64, lowest_bit, popcount
from faceup_solver.encoding import (
    ACES,
    ALL_CARDS,
    COVERING,
    DECK_SIZE,
    GROUND,
    RESERVE,
    Array,
    Rules,
    Start,
    numbers_by_card,
)

# A position is a row of four sets. Unmoved cards are in the talon or where they began in a column,
# tops are the uppermost unmoved card of each column, and the rest are home, wild or floating.
# The sizes are those that drawing can give the waste, and 0, so that the set is never empty.
# The row also has how many moves led to it, and the card that the last one moved.
ROW = UNMOVED, TOPS, HOME_CARDS, SIZES, MOVES, CARD = range(6)
MAX_CHILDREN = 2 * DECK_SIZE


class Dealt(NamedTuple):
    """Where the cards began."""

    start: Start
    piled: Array  # the columns' cards, each after the one beneath it
    earlier: Array  # for each card of the talon, the set of those before it
    kinds: Array  # rows of a set of peers and their hosts, from the lowest rank up
    talon: int
    wild: int
    reserve: int
    on_carriers: int
    gap_fillers: int  # those that are a column's bottom card, or will be
    draws: int  # the set of multiples of the cards in a draw


def describe_deal(rules: Rules, board: Board, start: Start, tame: int) -> Dealt:
    """All but the first `tame` cards of the talon are wild."""
    numbers, order, beneath = numbers_by_card(board.base), start.talon.tolist(), start.beneath
    piled = [numbers[card] for column in board.tableau for card in column]
    earlier, talon = np.zeros(DECK_SIZE, np.int64), 0
    for card in order[:tame]:
        earlier[card], talon = talon, talon | 1 << card
    hosts = rules.peers << 4 & ALL_CARDS if rules.shuns_own_suit else rules.hosts
    kinds = dict(zip(rules.peers.tolist(), hosts.tolist(), strict=True))
    on_carriers = rules.carriers >> beneath & 1 & (start.places != COVERING)
    return Dealt(
        start,
        np.array(piled, np.int64),
        earlier,
        np.array([*kinds.items()], np.int64),
        talon,
        wild=sum(1 << card for card in order[tame:]),
        reserve=start.cards_in(RESERVE),
        on_carriers=sum(1 << card for card in np.flatnonzero(on_carriers).tolist()),
        gap_fillers=rules.gap_fillers & (start.cards_in(GROUND) | start.cards_in(RESERVE)),
        draws=sum(1 << size for size in range(0, DECK_SIZE, rules.draw_count or 1)),
    )


@helper
def settle(rules: Rules, dealt: Dealt, unmoved: int, tops: int) -> tuple[int, int]:
    """Fills a gap from the reserve, and floats each top that lies where a move could have put it.

    Such a top must float: the card beneath can then carry it off, without ever being uncovered.
    """
    if popcount(tops) < rules.columns:
        tops |= _reserve_top(dealt, unmoved & ~tops)
    seated = dealt.on_carriers | (0 if unmoved & ~tops & dealt.reserve else dealt.gap_fillers)
    while tops & seated:
        card = lowest_bit(tops & seated)
        unmoved ^= 1 << card
        tops ^= 1 << card | 1 << dealt.start.beneath[card] & ALL_CARDS
    return unmoved, tops


@helper
def _reserve_top(dealt: Dealt, waiting: int) -> int:
    """As a set. A card of the reserve that has filled a gap counts as unmoved, and as a top."""
    count = popcount(waiting & dealt.reserve)
    return int64(1 << dealt.start.reserve[count - 1] if count else 0)


@helper
def sizes_from(rules: Rules, dealt: Dealt, waste: int, talon_size: int) -> int:
    sizes = dealt.draws << waste | (dealt.draws if rules.redeals else 1)
    return sizes & (1 << talon_size) - 1 | 1 << talon_size


@helper
def push_children(
    rules: Rules,
    dealt: Dealt,
    stack: Array,
    depth: int,
    unmoved: int,
    tops: int,
    home: int,
    sizes: int,
) -> int:
    """The most promising go last, to be searched first."""
    talon, reserve_top = unmoved & dealt.talon, _reserve_top(dealt, unmoved & ~tops)
    away = ALL_CARDS & ~(home | dealt.wild)
    floating, due, buried = away & ~unmoved, away & ~_higher_in_suit(away), _lower_in_suit(home)
    wild_hosts = dealt.wild & ~buried  # the others are home for as long as the cards on them
    borrowed = _borrow_hosts(dealt, floating, tops, wild_hosts) if wild_hosts else 0
    has_room, can_be_bare, free_places = _find_room(
        rules, dealt, floating | borrowed, tops, wild_hosts & ~borrowed
    )
    if free_places < 0:  # the last move sent home a wild card that was needed as a host
        return depth
    can_be_bare |= reserve_top
    leaving = (floating | tops | reserve_top) & due & can_be_bare

    # Drawn one at a time and without end, every card of the talon is always available.
    rest = leaving | (talon & due if rules.redeals and rules.draw_count == 1 else 0)
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        if rules.safe_after[card] & away == 0:
            if talon >> card & 1:
                sizes = sizes_from(rules, dealt, int64(0), popcount(talon) - 1)
            return push(dealt, stack, depth, card, unmoved, tops, home | 1 << card, sizes)

    rest = home & ~buried & has_room if rules.foundation_return else 0
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        if rules.safe_after[card] & away:  # or else it would go straight back
            depth = push(dealt, stack, depth, card, unmoved, tops, home ^ 1 << card, sizes)

    rest = talon & (has_room | due)
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        waste = popcount(talon & dealt.earlier[card])
        if sizes >> waste + 1 & 1:
            after = sizes_from(rules, dealt, waste, popcount(talon) - 1)
            if has_room >> card & 1:
                depth = push(dealt, stack, depth, card, unmoved, tops, home, after)
            if due >> card & 1:
                depth = push(dealt, stack, depth, card, unmoved, tops, home | 1 << card, after)

    rest = (tops | reserve_top) & has_room
    while rest:
        card = lowest_bit(rest)
        rest &= rest - 1
        if can_be_bare >> card & 1 or _carries_one(rules, card, floating | borrowed):
            depth = push(dealt, stack, depth, card, unmoved, tops, home, sizes)

    while leaving:
        card = lowest_bit(leaving)
        leaving &= leaving - 1
        depth = push(dealt, stack, depth, card, unmoved, tops, home | 1 << card, sizes)
    return depth


@helper
def _borrow_hosts(dealt: Dealt, floating: int, tops: int, wild: int) -> int:
    """The wild cards that the floating ones need as hosts, and those that these need in turn.

    Borrowing only passes a lack of room up a rank, so no real position has more gaps to spare.
    """
    for kind in range(len(dealt.kinds)):
        peers, hosts = dealt.kinds[kind, 0], dealt.kinds[kind, 1]
        for _ in range(popcount(peers & floating) - popcount(hosts & (floating | tops))):
            unused = hosts & wild & ~floating
            floating |= unused & -unused
    return floating & wild


@helper
def _find_room(
    rules: Rules, dealt: Dealt, floating: int, tops: int, wild: int
) -> tuple[int, int, int]:
    """The cards that could float, those that could be bare, and how many gaps and cells are free.

    A card can float if its kind has a host to spare, and be bare if its own kind has one.
    """
    has_room, can_be_bare = int64(0), int64(ACES)
    free_cells, free_places = rules.cells, rules.cells + rules.columns - popcount(tops)
    for kind in range(len(dealt.kinds)):
        peers, hosts = dealt.kinds[kind, 0], dealt.kinds[kind, 1]
        floaters, live_hosts = peers & floating, hosts & (floating | tops)
        spare = popcount(live_hosts) - popcount(floaters)
        # Suits matter only if one floating card has no choice of host.
        if rules.shuns_own_suit and popcount(floaters) <= 1:
            if floaters and live_hosts == floaters << 4:
                has_room, can_be_bare, spare = has_room | peers, can_be_bare | hosts, -1
            elif spare == 1 and not floaters:
                peers &= ~(live_hosts >> 4)
            elif spare == 1 and live_hosts & floaters << 4:
                hosts = floaters << 4
        # Without branches, which would be mispredicted.
        has_room |= peers * (spare > 0)
        can_be_bare |= hosts * (spare > 0)
        free_places += min(spare, 0)
        free_cells += min(spare, 0) * (rules.gap_fillers & peers == 0)
    if free_places > 0:
        has_room |= ALL_CARDS if free_cells > 0 else rules.gap_fillers
        if has_room == ALL_CARDS:
            can_be_bare = ALL_CARDS
    # A wild card that has room is one more host to spare.
    for kind in range(len(dealt.kinds) - 1 if wild else -1, -1, -1):
        if dealt.kinds[kind, 1] & wild & has_room:
            has_room |= dealt.kinds[kind, 0]
            can_be_bare |= dealt.kinds[kind, 1]
    return has_room, can_be_bare, free_places


@helper
def _carries_one(rules: Rules, card: int, floating: int) -> bool:
    rest = floating & ACES << (card & ~3) >> 4
    while rest and not rules.carriers[lowest_bit(rest)] >> card & 1:
        rest &= rest - 1
    return rest != 0


@helper
def _higher_in_suit(cards: int) -> int:
    for shift in (4, 8, 16, 32):
        cards |= cards << shift
    return cards << 4


@helper
def _lower_in_suit(cards: int) -> int:
    for shift in (4, 8, 16, 32):
        cards |= cards >> shift
    return cards >> 4


@helper
def push(
    dealt: Dealt,
    stack: Array,
    depth: int,
    card: int,
    unmoved: int,
    tops: int,
    home: int,
    sizes: int,
) -> int:
    if tops >> card & 1:
        tops ^= 1 << card | 1 << dealt.start.beneath[card] & ALL_CARDS
    row = stack[depth]
    row[UNMOVED], row[TOPS], row[HOME_CARDS], row[SIZES] = unmoved & ~(1 << card), tops, home, sizes
    row[CARD] = card
    return depth + 1
