"""A cheap, conservative check that no progress is possible."""

from itertools import repeat, takewhile

from faceup_engine.board import Board
from faceup_engine.cards import ACE, FACE_DOWN, SUITS, Card, Pile, card_at
from faceup_engine.game import Game, Gap, hosts_under
from faceup_engine.notation import DRAW
from faceup_engine.rules import can_draw, play


def is_stuck(game: Game, board: Board) -> bool:
    """True if play can only turn the stock or shuttle cards about.

    A win needs a card to go higher on a foundation than it is now, so a position
    that can still be won is never called stuck.
    """
    if board.is_won or (game.hides_cards and _could_play_unseen_card(board)):
        return False
    return not _Reach(game, board).finds_progress()


def _could_play_unseen_card(board: Board) -> bool:
    """Reporting a face-down stock as useless would reveal which cards it lacks."""
    tops = [pile[-1] for pile in (*board.tableau, board.reserve) if pile]
    return bool(board.stock) or FACE_DOWN in (*tops, *board.waste)


class _Reach:
    """The places that shuttling could open.

    It supposes that each stays open once it has been. That errs only towards "not stuck",
    and takes a few passes over the cards, where the positions may number thousands.
    """

    def __init__(self, game: Game, board: Board) -> None:
        self.game, self.board = game, board
        self.base = board.base or ACE
        self.hosts = hosts_under(game.build, self.base)
        # A run that needs room could as well cross one card at a time.
        self.run_hosts = game.run and not game.run_needs_room and hosts_under(game.run, self.base)
        self.exposed = {column[-1] for column in board.tableau if column}
        self.has_gap = not all(board.tableau)
        self.has_cell = None in board.cells

    def finds_progress(self) -> bool:
        columns = zip(self.board.tableau, self.board.face_down or repeat(0), strict=False)
        piles, before = [*columns], None
        while before != (now := (len(self.exposed), self.has_gap, self.has_cell)):
            before = now
            if any(self._digs_into(column, face_down) for column, face_down in piles):
                return True
            self._bring_back()
        waiting = (*self.board.reserve[-1:], *_drawable_cards(self.game, self.board))
        in_reach = (*self.exposed, *filter(None, self.board.cells), *waiting)
        return any(map(self._has_column, waiting)) or any(
            self.board.steps_from_home(card) == 1 for card in in_reach
        )

    def _digs_into(self, column: Pile, face_down: int) -> bool:
        """Whether a card can leave the column for good. One that could come back opens a place."""
        for index in reversed(range(face_down, len(column))):
            card = column[index]
            is_exposed = card in self.exposed
            if not (is_exposed or (self.run_hosts and card in self.run_hosts[column[index + 1]])):
                break
            if not (self._has_column(card) or (is_exposed and self.has_cell)):
                continue
            if index == 0:
                is_refilled = self.game.gap is Gap.RESERVE and self.board.reserve
                if is_refilled or not self.game.fills_gap(card):
                    return True
                self.has_gap = True
            elif index > face_down and column[index - 1] in self.hosts[card]:
                self.exposed.add(column[index - 1])
            else:
                return True
        return False

    def _bring_back(self) -> None:
        """To the columns, from the cells and the foundations."""
        for card in filter(None, self.board.cells):
            if self._has_column(card):
                self.exposed.add(card)
                self.has_cell = True
        for suit in range(len(SUITS)) if self.game.foundation_return else ():
            home = range(self.board.foundations[suit], 0, -1)
            cards = (card_at(height, suit, self.base) for height in home)
            self.exposed.update(takewhile(self._has_column, cards))

    def _has_column(self, card: Card) -> bool:
        fills_gap = self.has_gap and self.game.fills_gap(card)
        return fills_gap or not self.exposed.isdisjoint(self.hosts[card])


def _drawable_cards(game: Game, board: Board) -> set[Card]:
    """Every card that drawing alone brings to the top of the waste, in any pass."""
    cards, waste_sizes = set(board.waste[-1:]), set()
    while can_draw(game, board) and len(board.waste) not in waste_sizes:
        waste_sizes.add(len(board.waste))
        board, _ = play(game, board, DRAW)
        cards.update(board.waste[-1:])
    return cards
