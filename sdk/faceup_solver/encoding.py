"""A game and a position as numbers, for the compiled searches.

Cards are numbered by their height on a foundation, then suit, so that every base rank is an Ace.
A set of cards is an integer with four bits a rank.
A position says what each card lies on, so the order of the columns and cells is lost.
"""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from faceup_engine.board import Board
from faceup_engine.cards import ACE, DECK, KING, RANK, SUIT, Card, card_of, height_of
from faceup_engine.game import Build, Dealer, Game, Gap, Passes, hosts_under, require_understood

Array = NDArray[Any]


@cache
def cards_by_number(base: int | None) -> tuple[Card, ...]:
    return tuple(sorted(DECK, key=lambda card: (height_of(card, base or ACE), SUIT[card])))


@cache
def numbers_by_card(base: int | None) -> dict[Card, int]:
    return {card: number for number, card in enumerate(cards_by_number(base))}


CARDS, NUMBER = cards_by_number(ACE), numbers_by_card(ACE)
DECK_SIZE = len(CARDS)
ALL_CARDS = (1 << DECK_SIZE) - 1
ACES = 0b1111
FIRST_SUIT = ALL_CARDS // ACES

# Where a card can be, other than on another card. The talon is the waste, then the stock:
# drawing only moves the boundary between the two.
# A card is COVERING while it lies where it began, on a face-down card that cannot carry it.
GROUND, HOME, TALON, CELL, RESERVE, COVERING, NOWHERE = range(DECK_SIZE, DECK_SIZE + 7)
# Under these, two cards have all their hosts in common, or none.
_SHARING_HOSTS = (Build.ANY_SUIT, Build.ALTERNATE_COLOURS, Build.SAME_COLOUR, Build.SAME_SUIT)


class Rules(NamedTuple):
    """The arrays hold a set of cards for each card."""

    hosts: Array  # what it may lie on
    carriers: Array  # what takes it along, if it lies on that
    peers: Array  # what competes for the same places, itself included
    safe_after: Array  # what must be home before sending it home can do no harm
    gap_fillers: int
    columns: int
    cells: int
    draw_count: int
    redeals: bool
    run_needs_room: bool
    foundation_return: bool
    shuns_own_suit: bool  # then a whole rank are peers, though no two have the same hosts


class Start(NamedTuple):
    """The position that a search begins from."""

    places: Array
    beneath: Array  # what each card of a column lies on, face down or not
    talon: Array
    reserve: Array

    def cards_in(self, place: int) -> int:
        return sum(1 << card for card in np.flatnonzero(self.places == place).tolist())


def card_set(cards: Iterable[Card]) -> int:
    return sum(1 << NUMBER[card] for card in set(cards))


def moves_runs_freely(game: Game) -> bool:
    """Whether all that has been built can always move as one, and nothing else takes a card off."""
    is_hampered = game.run_needs_room or game.cells
    return game.run is game.build and game.build in _SHARING_HOSTS and not is_hampered


def _require_solvable(game: Game) -> None:
    """The pruning is sound only for these rules. Under any other it could call a win lost."""
    require_understood(
        game,
        "The solver",
        column_sizes=None,
        dealer=(
            Dealer.ROWS,
            Dealer.KINGS_TO_BOTTOM,
            Dealer.TWO_ACES_HOME,
            Dealer.MICROSOFT,
            Dealer.RESERVE_AND_BASE,
        ),
        build=(*_SHARING_HOSTS, Build.OTHER_SUIT),
        run=(None, *(run for run in Build if _is_within(run, game.build))),
        run_needs_room=None,
        gap=(Gap.RESERVE,) if game.has_reserve else (Gap.NOTHING, Gap.KING, Gap.ANYTHING),
        draw_count=None,
        passes=(Passes.NONE, Passes.ONE, Passes.UNLIMITED),
        cells=None,
        foundation_return=None,
        hides_cards=None,
    )


def _is_within(narrow: Build, wide: Build) -> bool:
    return all(hosts_under(narrow, ACE)[card] <= hosts_under(wide, ACE)[card] for card in CARDS)


@cache
def encode_rules(game: Game) -> Rules:
    _require_solvable(game)

    shuns_own_suit = game.build is Build.OTHER_SUIT
    kinds = hosts_under(Build.ANY_SUIT, ACE) if shuns_own_suit else game.hosts

    def peers(card: Card) -> list[Card]:
        return [other for other in CARDS if kinds[other] == kinds[card]]

    def table(sets: Iterable[Iterable[Card]]) -> Array:
        return np.array([card_set(cards) for cards in sets], np.int64)

    return Rules(
        hosts=table(game.hosts[card] for card in CARDS),
        carriers=table(hosts_under(game.run, ACE)[card] if game.run else () for card in CARDS),
        peers=table(map(peers, CARDS)),
        safe_after=table(_safe_after(game, card) for card in CARDS),
        gap_fillers=card_set(filter(game.fills_gap, CARDS)),
        columns=len(game.column_sizes),
        cells=game.cells,
        draw_count=game.draw_count,
        redeals=game.passes is Passes.UNLIMITED,
        run_needs_room=game.run_needs_room,
        foundation_return=game.foundation_return,
        shuns_own_suit=shuns_own_suit,
    )


def _safe_after(game: Game, card: Card) -> set[Card]:
    """A card in play is of use only as a host, to a card that may itself be a host.

    Once all of those are home or next to go, a line that would move one can send it home instead.
    That leaves no column or cell fuller and no run longer, and takes no more moves.
    This does not hold for a card of the waste, since playing it changes later draws.
    """
    dependants, needed = {card}, set[Card]()
    for lower in reversed(CARDS):
        if RANK[lower] < KING and card_of(RANK[lower] + 1, SUIT[lower]) in dependants:
            needed.add(lower)
        if lower in needed or game.hosts[lower] & dependants:
            dependants.add(lower)
    return needed


def encode(board: Board) -> Start:
    numbers = numbers_by_card(board.base)
    places, beneath = [HOME] * DECK_SIZE, [GROUND] * DECK_SIZE
    talon, reserve, *columns = (
        [numbers[card] for card in pile]
        for pile in (board.waste + board.stock, board.reserve, *board.tableau)
    )
    for column in columns:
        for below, card in pairwise(column):
            beneath[card] = below
    for column, face_down in zip(columns, board.face_down or [0] * len(columns), strict=True):
        for depth, card in enumerate(column):
            places[card] = COVERING if 0 < depth <= face_down else beneath[card]
    in_cells = [numbers[card] for card in board.cells if card]
    for place, cards in ((TALON, talon), (RESERVE, reserve), (CELL, in_cells)):
        for card in cards:
            places[card] = place
    return Start(
        np.array(places, np.uint8),
        np.array(beneath, np.uint8),
        np.array(talon, np.int64),
        np.array(reserve, np.int64),
    )
