"""Lists the legal moves of cards. Bots and learners spend most of their time here."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import repeat

from faceup_engine.board import Board
from faceup_engine.cards import ACE, DECK, FACE_DOWN, KING, Card, Pile, card_at
from faceup_engine.game import Game, cards_that_fit_on, gap_fillers, hosts_under
from faceup_engine.notation import CardMove
from faceup_engine.places import CELLS, COLUMNS, FOUNDATION, Place

_MOVES = {card: {to: CardMove(card, to) for to in (FOUNDATION, *COLUMNS, *CELLS)} for card in DECK}


def card_moves(game: Game, board: Board) -> list[CardMove]:
    """Those that go home come first. Within each part, the order is by source and then target."""
    tableau, foundations, _, waste, cells, reserve, base, face_down = board
    try:
        table = _table(game, tableau, foundations, cells, base, face_down)
    except TypeError:  # a bot has made its own board, of lists, which no cache can key
        table = _MoveTable(game, tableau, (*foundations,), cells, base, face_down)
    home, across = table.home, table.across
    for pile in (reserve, waste):
        if pile and pile[-1] in table.wanted:
            home, across = [*home], [*across]
            table.add_moves(pile[-1], 1, None, home, across)
    return home + across + table.back


def longest_run(column: Pile, most: int, hosts: Mapping[Card, frozenset[Card]]) -> int:
    size = 1
    while size < most and column[-size - 1] in hosts[column[-size]]:
        size += 1
    return size


def room_for_run(tableau: tuple[Pile, ...], cells: tuple[Card | None, ...], target: Place) -> int:
    """The longest run that could cross one card at a time."""
    other_gaps = sum(not column for column in tableau) - (not tableau[target.number - 1])
    return (cells.count(None) + 1) << other_gaps


class _MoveTable:
    """The moves among columns, cells and foundations. It is cached, as a draw changes none."""

    def __init__(
        self,
        game: Game,
        tableau: tuple[Pile, ...],
        foundations: tuple[int, ...],
        cells: tuple[Card | None, ...],
        base: int | None,
        face_down: tuple[int, ...],
    ) -> None:
        self._game, self._tableau, self._cells = game, tableau, cells
        self._next_home, on_foundations = _foundation_cards(foundations, base or ACE)
        self._find_targets(cards_that_fit_on(game.build, base or ACE))
        self.home: list[CardMove] = []
        self.across: list[CardMove] = []
        self.back: list[CardMove] = []
        self._add_column_moves(hosts_under(game.run, base or ACE) if game.run else None, face_down)
        for card in cells:
            if card and card in self.wanted:
                self.add_moves(card, 1, None, self.home, self.across)
        for card in on_foundations if game.foundation_return else ():
            if card in self.wanted:
                self.add_moves(card, 1, None, self.home, self.back)

    def add_moves(
        self,
        card: Card,
        size: int,
        source: Place | None,
        home: list[CardMove],
        across: list[CardMove],
    ) -> None:
        """Adds the moves of a run of `size` that `card` leads, except those to a cell."""
        if size == 1 and card in self._next_home:
            home.append(_MOVES[card][FOUNDATION])
        targets = self._columns_for.get(card, ())
        if self._gaps and self._game.fills_gap(card):
            targets = (*sorted(targets + self._gaps),)
        needs_room = self._game.run_needs_room
        for target in targets:
            if target != source and not (
                needs_room and size > room_for_run(self._tableau, self._cells, target)
            ):
                across.append(_MOVES[card][target])

    def _find_targets(self, fitting: Mapping[Card, Pile]) -> None:
        columns_for: dict[Card, tuple[Place, ...]] = {}
        gaps: tuple[Place, ...] = ()
        for place, column in zip(COLUMNS, self._tableau):  # noqa: B905
            if column:
                for card in fitting.get(column[-1], ()):
                    columns_for[card] = (
                        (*columns_for[card], place) if card in columns_for else (place,)
                    )
            else:
                gaps += (place,)
        self._columns_for, self._gaps = columns_for, gaps
        self.wanted = self._next_home.union(
            columns_for, gap_fillers(self._game.gap) if gaps else ()
        )

    def _add_column_moves(
        self, run_hosts: Mapping[Card, frozenset[Card]] | None, face_down: tuple[int, ...]
    ) -> None:
        free_cells = [cell for cell, held in zip(CELLS, self._cells) if not held]  # noqa: B905
        for place, column, hidden in zip(COLUMNS, self._tableau, face_down or repeat(0)):  # noqa: B905
            if not column or (top := column[-1]) == FACE_DOWN:
                continue
            if run_hosts and (face_up := len(column) - hidden) > 1:
                for size in range(longest_run(column, face_up, run_hosts), 1, -1):
                    if column[-size] in self.wanted:
                        self.add_moves(column[-size], size, place, self.home, self.across)
            if top in self.wanted:
                self.add_moves(top, 1, place, self.home, self.across)
            for cell in free_cells:
                self.across.append(_MOVES[top][cell])


_table = lru_cache(maxsize=256)(_MoveTable)


@lru_cache(maxsize=1024)
def _foundation_cards(heights: tuple[int, ...], base: int) -> tuple[frozenset[Card], list[Card]]:
    """Those that go home next, and those on top."""
    piles = list(enumerate(heights))
    return (
        frozenset(card_at(height + 1, suit, base) for suit, height in piles if height < KING),
        [card_at(height, suit, base) for suit, height in piles if height],
    )
