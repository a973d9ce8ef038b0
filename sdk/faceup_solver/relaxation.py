"""Proves positions lost, by searching the whole of the game in `relaxed_moves`."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from faceup_engine.board import Board
from faceup_engine.cards import Card
from faceup_engine.game import Game, Gap, Passes
from faceup_solver.compiled import hash31, helper, int64, kernel
from faceup_solver.encoding import (
    ALL_CARDS,
    CELL,
    DECK_SIZE,
    GROUND,
    HOME,
    Array,
    Rules,
    cards_by_number,
    encode,
    encode_rules,
    moves_runs_freely,
    numbers_by_card,
)
from faceup_solver.relaxed_moves import (
    CARD,
    HOME_CARDS,
    MAX_CHILDREN,
    MOVES,
    ROW,
    SIZES,
    TOPS,
    UNMOVED,
    Dealt,
    describe_deal,
    push,
    push_children,
    settle,
    sizes_from,
)

MAX_SLOTS = 1 << 22
_FIRST_SLOTS = 1 << 14
_STACK_SIZE = 1 << 19
_BATCH = 4096
# A position is kept whole, rather than as a hash, with the waste's sizes that were tried in it.
_ENTRY = np.dtype([("unmoved", np.int64), ("home", np.int64), ("tried", np.int64)])
_MAY_BE_WON = -1  # in place of those sizes


class Outcome(IntEnum):
    SEARCHING = 0
    LOST = 1
    WON = 2  # which proves nothing, unless `is_relaxation_exact` and no card is wild
    TOO_LARGE = 3


def is_relaxation_exact(game: Game) -> bool:
    """Whether each move in the relaxed game is one real move, after at most a shift of a run."""
    return moves_runs_freely(game) and game.gap in (Gap.NOTHING, Gap.KING)


def allows_wild_cards(game: Game) -> bool:
    return moves_runs_freely(game) and game.passes is Passes.UNLIMITED


def allows_sifting(game: Game) -> bool:
    """No relaxed position recurs along a line here, so each that the search has left is lost."""
    has_more_than_columns = game.draw_count or game.cells or game.has_reserve
    return not (has_more_than_columns or game.moves_runs or game.foundation_return)


class _Search(NamedTuple):
    rules: Rules
    dealt: Dealt
    table: Array
    stack: Array  # the positions that wait
    path: Array  # those that led to the current one


class Relaxation:
    """Call `advance` while the outcome is SEARCHING."""

    def __init__(self, game: Game, board: Board, tame: int = DECK_SIZE) -> None:
        """All but the first `tame` cards of the talon are wild."""
        self.outcome = Outcome.SEARCHING
        self._cards, numbers = cards_by_number(board.base), numbers_by_card(board.base)
        rules, start = encode_rules(game), encode(board)
        dealt = describe_deal(rules, board, start, tame)
        stack, path = (np.empty((_STACK_SIZE, len(ROW)), np.int64) for _ in range(2))
        self._search = _Search(rules, dealt, np.zeros(_FIRST_SLOTS, _ENTRY), stack, path)
        home = start.cards_in(HOME)
        tops = sum(1 << numbers[column[-1]] for column in board.tableau if column)
        unmoved = ALL_CARDS & ~(home | start.cards_in(CELL) | dealt.wild)
        sizes = sizes_from(rules, dealt, len(board.waste), dealt.talon.bit_count())
        stack[0] = unmoved, tops, home, sizes, 0, 0
        self._depth, self._moves, self._stored = 1, 0, 0

    def advance(self, most: float = _BATCH) -> int:
        """Searches a batch of at most so many positions, and returns how many."""
        outcome, self._depth, self._moves, searched, stored = _go_on(
            self._search, self._depth, self._make_room(min(most, _BATCH))
        )
        self.outcome = Outcome(outcome)
        self._stored += stored
        if self.outcome is Outcome.SEARCHING and not self._make_room(1):
            self.outcome = Outcome.TOO_LARGE
        return searched

    def winning_path(self) -> list[tuple[Card, bool]]:
        """Once WON: each card that moved, and whether it went home."""
        rows = self._search.path[1 : self._moves + 1].tolist()
        return [(self._cards[row[CARD]], bool(row[HOME_CARDS] >> row[CARD] & 1)) for row in rows]

    def sift(self, steps: Array, places: Array, most: float) -> tuple[int, int]:
        """Once WON: gathers at the front those of a beam's steps that it cannot prove to lose.

        Returns their number, and that of the positions searched, which is at most `most`.
        """
        most = self._make_room(min(most, _BATCH + 4 * len(steps)))
        kept, searched = _sift(self._search, steps, places, most)
        self._stored += searched
        return kept, searched

    def grow(self) -> None:
        table = np.zeros(min(8 * len(self._search.table), MAX_SLOTS), _ENTRY)
        _copy_table(self._search.table, table)
        self._search = self._search._replace(table=table)

    def _make_room(self, wanted: float) -> int:
        """Returns how many of the wanted positions the table can take."""
        while len(self._search.table) < min(2 * (self._stored + wanted), MAX_SLOTS):
            self.grow()
        return int(min(wanted, len(self._search.table) * 7 // 8 - self._stored))


@kernel
def _go_on(search: _Search, depth: int, batch: int) -> tuple[int, int, int, int, int]:
    """Searches a batch of positions, depth first.

    Returns the outcome, the depth, the moves to the last position, and how many positions it
    searched and stored.
    """
    rules, dealt, table, stack, path = search
    moves = searched = stored = int64(0)
    while depth:
        row = stack[depth - 1]
        unmoved, tops = settle(rules, dealt, row[UNMOVED], row[TOPS])
        home, moves = row[HOME_CARDS], row[MOVES]
        entry = _find(table, unmoved, home)
        # Only a play from the talon depends on the waste, and it sets the waste afresh. So
        # whatever follows from a size that was tried here before is found from that visit.
        sizes = row[SIZES] & ~entry["tried"]
        is_won = home | dealt.wild == ALL_CARDS or entry["tried"] == _MAY_BE_WON
        if not (sizes or is_won):
            depth -= 1
            continue
        if depth + MAX_CHILDREN > len(stack) or moves == len(path):
            return Outcome.TOO_LARGE.value, depth, moves, searched, stored
        path[moves, UNMOVED], path[moves, HOME_CARDS], path[moves, CARD] = unmoved, home, row[CARD]
        if is_won:
            _note_may_be_won(table, path, moves)
            return Outcome.WON.value, depth, moves, searched, stored
        if searched == batch:
            return Outcome.SEARCHING.value, depth, moves, searched, stored
        searched, stored = searched + 1, stored + (entry["tried"] == 0)
        entry["unmoved"], entry["home"], entry["tried"] = unmoved, home, entry["tried"] | sizes
        first = depth - 1
        depth = push_children(rules, dealt, stack, first, unmoved, tops, home, sizes)
        for child in range(first, depth):
            stack[child, MOVES] = moves + 1
    return Outcome.LOST.value, depth, moves, searched, stored


@kernel
def _sift(search: _Search, steps: Array, places: Array, most: int) -> tuple[int, int]:
    kept = searched = unmoved = tops = home = int64(0)
    parent = -1
    for index in range(len(steps)):
        step = steps[index]
        if step["parent"] != parent:
            parent = step["parent"]
            unmoved, tops, home = _relax(search.dealt, places[parent])
        card, goes_home = int64(step["card"]), int64(step["onto"] == HOME)
        if goes_home or unmoved >> card & 1:
            after = home | goes_home << card
            depth = push(search.dealt, search.stack, int64(0), card, unmoved, tops, after, int64(1))
            search.stack[0, MOVES] = 0
            outcome, _, moves, cost, _ = _go_on(search, depth, most - searched)
            searched += cost
            if outcome == Outcome.LOST.value:
                continue
            if outcome != Outcome.WON.value:  # the positions that it gave up on are not lost
                _note_may_be_won(search.table, search.path, moves)
        steps[kept] = step
        kept += 1
    return kept, searched


@helper
def _relax(dealt: Dealt, places: Array) -> tuple[int, int, int]:
    """The unmoved cards, tops and home cards of a beam's position."""
    unmoved, tops, home = int64(1 << GROUND), int64(0), int64(0)
    for card in range(DECK_SIZE):
        home |= int64(places[card] == HOME) << card
    for index in range(len(dealt.piled)):
        card = dealt.piled[index]
        beneath = 1 << dealt.start.beneath[card]
        if places[card] == dealt.start.places[card] and unmoved & beneath:
            unmoved, tops = unmoved | 1 << card, tops & ~beneath | 1 << card
    return unmoved & ALL_CARDS, tops, home


@helper
def _note_may_be_won(table: Array, path: Array, length: int) -> None:
    for moves in range(length):
        _find(table, path[moves, UNMOVED], path[moves, HOME_CARDS])["tried"] = _MAY_BE_WON


@helper
def _find(table: Array, unmoved: int, home: int) -> Any:
    """The position's entry, or else the free one in which it belongs."""
    slot = hash31(unmoved + home * 0x2545F4914F6CDD1D) & len(table) - 1
    while table[slot]["tried"] and (
        table[slot]["unmoved"] != unmoved or table[slot]["home"] != home
    ):
        slot = (slot + 1) & len(table) - 1
    return table[slot]


@kernel
def _copy_table(old: Array, new: Array) -> None:
    for slot in range(len(old)):
        if old[slot]["tried"]:
            entry = _find(new, old[slot]["unmoved"], old[slot]["home"])
            entry["unmoved"], entry["home"] = old[slot]["unmoved"], old[slot]["home"]
            entry["tried"] = old[slot]["tried"]
