"""Whether the piles that were read make a starting deal of a game, and if not, why."""

from typing import NamedTuple

from faceup_engine.board import Board
from faceup_engine.cards import ACE, DECK, KING, RANK, Card, Pile
from faceup_engine.dealing import starting_board
from faceup_engine.game import RESERVE_SIZE, Game


class BadLayout(ValueError):
    """The message names the cause, and starts with the `line` where there is one."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {message}" if line else message)
        self.problem, self.line = message, line


class Row(NamedTuple):
    name: str
    cards: Pile
    line: int | None


class Layout(NamedTuple):
    columns: list[Row]
    stock: Row | None
    home: Row | None = None
    reserve: Row | None = None

    @property
    def piles(self) -> list[Row]:
        return [*filter(None, (self.stock, self.reserve)), *self.columns]


def checked_board(game: Game, layout: Layout) -> Board:
    columns, stock, home, reserve = layout
    if not columns:
        raise BadLayout("no columns were found: write one column a line, bottom card first")
    _check_piles_given(game, layout)
    home = _base_card(game, layout) if game.has_reserve else _aces_home(game, columns, home)
    _check_cards(game, layout, home)
    piles = [column.cards for column in columns]
    return starting_board(
        game, piles, stock.cards if stock else (), home.cards, reserve.cards if reserve else ()
    )


def _labelled_piles(game: Game, layout: Layout) -> list[tuple[str, str, Row | None, int]]:
    """Each one's name, its label, what was given, and how many cards the game deals it."""
    return [
        ("stock", "Talon", layout.stock, game.stock_size),
        ("reserve", "Reserve", layout.reserve, RESERVE_SIZE * game.has_reserve),
    ]


def _check_piles_given(game: Game, layout: Layout) -> None:
    for name, label, row, size in _labelled_piles(game, layout):
        if row and row.cards and not size:
            raise BadLayout(f"{game.name} has no {name}: is this another game's layout?", row.line)
        if size and not row:
            raise BadLayout(f"{game.name} needs its {name}: a line '{label}:' with {size} cards")


def _base_card(game: Game, layout: Layout) -> Row:
    """It need not be written, as it is the one that no pile has."""
    if layout.home and layout.home.cards:
        if len(layout.home.cards) > 1:
            problem = f"the foundations must hold one card in a starting layout of {game.name}"
            raise BadLayout(problem, layout.home.line)
        return layout.home
    dealt = {card for row in layout.piles for card in row.cards}
    left = tuple(card for card in DECK if card not in dealt)
    if not left:
        raise BadLayout(f"{game.name} starts with one card home: leave it out of the other piles")
    return Row("the foundations", left if len(left) == 1 else (), None)


def _aces_home(game: Game, columns: list[Row], home: Row | None) -> Row:
    """They need not be written, as they are those that no column has."""
    wanted = len(DECK) - sum(game.column_sizes) - game.stock_size
    if not (home and home.cards):
        dealt = {card for column in columns for card in column.cards}
        aces = tuple(card for card in DECK if RANK[card] == ACE and card not in dealt)
        if len(aces) < wanted:
            raise BadLayout(
                f"{game.name} starts with {wanted} Aces home: leave them out of the columns"
            )
        return Row("the foundations", aces[:wanted], None)
    if [RANK[card] for card in home.cards] != [ACE] * wanted:
        right = f"hold {wanted} Aces" if wanted else "be empty"
        raise BadLayout(
            f"the foundations must {right} in a starting layout of {game.name}", home.line
        )
    return home


def _check_cards(game: Game, layout: Layout, home: Row) -> None:
    rows, columns = layout.piles, layout.columns
    given = {card for row in (home, *rows) for card in row.cards}
    missing = [card for card in DECK if card not in given]
    lacking = f"; missing: {' '.join(missing)}" if 0 < len(missing) <= KING else ""

    wanted = len(game.column_sizes)
    if len(columns) != wanted:
        raise BadLayout(
            f"{game.name} has {wanted} columns, and this has {len(columns)}{lacking}",
            columns[min(wanted, len(columns) - 1)].line,
        )

    first_seen: dict[Card, Row] = {}
    for row in (home, *rows):
        for card in row.cards:
            if first := first_seen.get(card):
                place = f"{first.name}, line {first.line}" if first.line else first.name
                raise BadLayout(f"{card} appears twice (first in {place}){lacking}", row.line)
            first_seen[card] = row
    sizes = (*(size for *_, row, size in _labelled_piles(game, layout) if row), *game.column_sizes)
    for row, size in zip(rows, sizes, strict=True):
        if len(row.cards) != size:
            cards = "1 card" if size == 1 else f"{size} cards"
            raise BadLayout(
                f"{row.name} needs {cards}, and has {len(row.cards)}{lacking}", row.line
            )
    for column in columns if game.kings_to_bottom else ():
        for beneath, card in zip(column.cards, column.cards[1:], strict=False):
            if RANK[card] == KING and RANK[beneath] != KING:
                raise BadLayout(
                    f"{card} must be at the bottom of {column.name}: list it before {beneath}",
                    column.line,
                )
