"""Where a card can be picked up or put down."""

from enum import StrEnum, auto
from typing import NamedTuple

from faceup_engine.game import MOST_CELLS, MOST_COLUMNS


class Area(StrEnum):
    COLUMN = auto()
    CELL = auto()
    FOUNDATION = auto()
    WASTE = auto()
    RESERVE = auto()


class Place(NamedTuple):
    """Columns and cells have a number, from 1. A foundation needs none: it is the card's own."""

    area: Area
    number: int = 0

    @classmethod
    def column(cls, number: int) -> "Place":
        return cls(Area.COLUMN, number)

    @classmethod
    def cell(cls, number: int) -> "Place":
        return cls(Area.CELL, number)


FOUNDATION = Place(Area.FOUNDATION)
WASTE = Place(Area.WASTE)
RESERVE = Place(Area.RESERVE)
COLUMNS = tuple(map(Place.column, range(1, MOST_COLUMNS + 1)))
CELLS = tuple(map(Place.cell, range(1, MOST_CELLS + 1)))
