"""A position, and its forms as JSON and as board text."""

from typing import NamedTuple, TypedDict

from faceup_engine.cards import DECK, SUITS, Pile


class BoardJson(TypedDict):
    tableau: list[list[str]]
    foundations: dict[str, int]
    stock: list[str]
    waste: list[str]


class Board(NamedTuple):
    """Piles are listed bottom first, and the stock in drawing order."""

    tableau: tuple[Pile, ...]
    foundations: tuple[int, ...] = (0, 0, 0, 0)
    stock: Pile = ()
    waste: Pile = ()

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    @property
    def is_won(self) -> bool:
        return self.cards_home == len(DECK)

    def to_json(self) -> BoardJson:
        return {
            "tableau": [list(column) for column in self.tableau],
            "foundations": dict(zip(SUITS, self.foundations, strict=True)),
            "stock": list(self.stock),
            "waste": list(self.waste),
        }

    @classmethod
    def from_json(cls, data: BoardJson) -> "Board":
        return cls(
            tableau=tuple(tuple(column) for column in data["tableau"]),
            foundations=tuple(data["foundations"][suit] for suit in SUITS),
            stock=tuple(data["stock"]),
            waste=tuple(data["waste"]),
        )

    def to_text(self) -> str:
        """A starting layout as PySolFC and Freecell Solver write one."""
        talon = [f"Talon: {' '.join(self.stock)}"] if self.stock else []
        return "\n".join(talon + [" ".join(column) for column in self.tableau])
