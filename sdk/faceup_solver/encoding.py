"""A game and a position as numbers, for the compiled searches.

Cards are numbered by rank, then suit, so a set of cards is an integer with four bits a rank.
A position says what each card lies on, which makes the order of the columns irrelevant.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from faceup_engine.board import Board
from faceup_engine.cards import DECK, RANK, SUIT, Card
from faceup_engine.game import Build, Dealer, Game, Gap, Passes, require_understood

Array = NDArray[Any]

CARDS = tuple(sorted(DECK, key=lambda card: (RANK[card], SUIT[card])))
NUMBER = {card: number for number, card in enumerate(CARDS)}
DECK_SIZE = len(CARDS)
ALL_CARDS = (1 << DECK_SIZE) - 1
ACES = 0b1111
FIRST_SUIT = ALL_CARDS // ACES

# Where a card can be, other than on another card. The talon is the waste, then the stock:
# drawing only moves the boundary between the two.
GROUND, HOME, TALON, NOWHERE = range(DECK_SIZE, DECK_SIZE + 4)


class Rules(NamedTuple):
    """The arrays hold a set of cards for each card."""

    hosts: Array  # what it may lie on
    peers: Array  # what competes for the same places, itself included
    safe_after: Array  # what must be home before sending it home can do no harm
    gap_fillers: int
    columns: int
    draw_count: int
    moves_runs: bool
    foundation_return: bool


def card_set(cards: Iterable[Card]) -> int:
    return sum(1 << NUMBER[card] for card in set(cards))


def _require_solvable(game: Game) -> None:
    """The pruning is sound only for these rules. Under any other it could call a win lost."""
    require_understood(
        game,
        "The solver",
        column_sizes=None,
        dealer=(Dealer.ROWS, Dealer.KINGS_TO_BOTTOM, Dealer.TWO_ACES_HOME),
        build=(Build.ANY_SUIT, Build.ALTERNATE_COLOURS),
        run=(None, game.build),
        run_needs_room=(False,),
        gap=(Gap.NOTHING, Gap.KING),
        draw_count=None,
        passes=(Passes.NONE, Passes.UNLIMITED),
        cells=(0,),
        foundation_return=None,
        hides_cards=(False,),
    )


@cache
def encode_rules(game: Game) -> Rules:
    _require_solvable(game)
    guests = {host: [card for card in CARDS if host in game.hosts[card]] for host in CARDS}

    def peers(card: Card) -> list[Card]:
        return [other for other in CARDS if game.hosts[other] == game.hosts[card]]

    def safe_after(card: Card) -> list[Card]:
        # A card is of use in a column only as a host. Once its guests and their guests can all
        # go straight home (and so any lower guests are there), a line that would lay one of
        # them on it can send that one home instead, and is no longer for it.
        needy = [card, *guests[card], *(low for guest in guests[card] for low in guests[guest])]
        return [
            lower
            for other in needy
            for lower in CARDS
            if SUIT[lower] == SUIT[other] and RANK[lower] < RANK[other]
        ]

    def table(sets: Iterable[Iterable[Card]]) -> Array:
        return np.array([card_set(cards) for cards in sets], np.int64)

    return Rules(
        hosts=table(game.hosts[card] for card in CARDS),
        peers=table(map(peers, CARDS)),
        safe_after=table(map(safe_after, CARDS)),
        gap_fillers=card_set(filter(game.fills_gap, CARDS)),
        columns=len(game.column_sizes),
        draw_count=game.draw_count,
        moves_runs=game.moves_runs,
        foundation_return=game.foundation_return,
    )


def encode_places(board: Board) -> Array:
    places = np.full(DECK_SIZE, HOME, np.uint8)
    for column in board.tableau:
        for depth, card in enumerate(column):
            places[NUMBER[card]] = NUMBER[column[depth - 1]] if depth else GROUND
    places[encode_talon(board)] = TALON
    return places


def encode_talon(board: Board) -> Array:
    return np.array([NUMBER[card] for card in board.waste + board.stock], np.int64)
