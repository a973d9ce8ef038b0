"""The vocabulary in which a game is declared."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from faceup_engine.cards import DECK, IS_RED, KING, RANK, Card


class Build(StrEnum):
    """Which cards, one rank higher, a card may go on."""

    ANY_SUIT = "any-suit"
    ALTERNATE_COLOURS = "alternate-colours"


class Gap(StrEnum):
    """What may fill an empty column."""

    NOTHING = "nothing"
    KING = "king"


@dataclass(frozen=True)
class Game:
    slug: str
    name: str
    column_sizes: tuple[int, ...]
    build: Build
    gap: Gap
    kings_to_bottom: bool = False
    moves_runs: bool = False
    draw_count: int = 0
    foundation_return: bool = False

    @cached_property
    def hosts(self) -> dict[Card, frozenset[Card]]:
        """For each card, the cards that it may lie on."""
        return {
            card: frozenset(
                host
                for host in DECK
                if RANK[host] == RANK[card] + 1
                and (self.build is Build.ANY_SUIT or IS_RED[host] != IS_RED[card])
            )
            for card in DECK
        }

    def fills_gap(self, card: Card) -> bool:
        return self.gap is Gap.KING and RANK[card] == KING
