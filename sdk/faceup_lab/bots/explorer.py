"""Finds out a deal's face-down cards from views alone, with restarts if they are allowed.

It guesses those that it has not seen, and follows a win for that guess until one turns up.
So every plan either wins or teaches it a card.
"""

import math
from collections.abc import Callable, Iterator
from random import Random

from faceup_engine.board import Board
from faceup_engine.cards import DECK, FACE_DOWN, Card
from faceup_engine.game import Game, Passes
from faceup_engine.notation import DRAW, Action, Move, Rewind
from faceup_engine.rules import play, play_line
from faceup_engine.views import face_down_cards, with_face_down

_MAX_GUESSES = 300
_GUESSES_BEFORE_RESTART = 3

Search = Callable[[Game, Board], list[Move] | None]


class Explorer:
    def __init__(self, game: Game, dealt: Board, search: Search, may_undo: bool) -> None:
        """`dealt` is the view before any move."""
        self._search, self._may_undo = search, may_undo
        self._game, self._dealt, self._random = game, dealt, Random(str(dealt))
        self._faces: list[Card | None] = [None] * len(face_down_cards(dealt))
        self._line: list[Move] = []
        self._guess = self._new_guess()

    @property
    def position(self) -> Board | None:
        """The whole board, once every card is known."""
        is_known = self._faces.count(None) <= 1
        return play_line(self._game, self._guess, self._line) if is_known else None

    def note(self, actions: list[Action]) -> None:
        """Call with whatever is sent, in order."""
        for action in actions:
            self._line = [*self._line, action] if isinstance(action, Move) else []

    def observe(self, seen: Board) -> None:
        """Call with the view that the noted actions led to."""
        expected = play_line(self._game, self._guess, self._line)
        face_down = self._dealt_face_down()
        for guessed, card in zip(_cards_on(expected), _cards_on(seen), strict=True):
            if card != FACE_DOWN and guessed in face_down:
                self._faces[face_down.index(guessed)] = card
        self._guess = self._new_guess()

    def next_actions(self) -> list[Action]:
        """They end by turning up a new card. There are none if no guess could be won."""
        unseen = self._unseen()
        is_look_free = self._may_undo or self._game.passes is Passes.UNLIMITED
        if is_look_free and not self._line and unseen.intersection(self._guess.stock):
            return [DRAW] * math.ceil(len(self._guess.stock) / self._game.draw_count)
        has_only_drawn = set(self._line) == {DRAW}
        for tries in range(_MAX_GUESSES):
            goes_on = not self._may_undo or (tries < _GUESSES_BEFORE_RESTART and not has_only_drawn)
            board = play_line(self._game, self._guess, self._line if goes_on else [])
            if win := self._search(self._game, board):
                back: list[Action] = [Rewind.RESTART] if self._line and not goes_on else []
                return [*back, *self._until_new_card(board, win)]
            self._guess = self._new_guess()
        return []

    def _until_new_card(self, board: Board, line: list[Move]) -> Iterator[Move]:
        unseen = self._unseen()
        for move in line:
            yield move
            board, _ = play(self._game, board, move)
            if unseen.difference(face_down_cards(board)):
                return

    def _dealt_face_down(self) -> list[Card]:
        return face_down_cards(self._guess)

    def _unseen(self) -> set[Card]:
        return set(self._dealt_face_down()).difference(self._faces)

    def _new_guess(self) -> Board:
        taken = {*_cards_on(self._dealt), *self._faces}
        rest = [
            card for card in DECK if card not in taken and self._dealt.steps_from_home(card) > 0
        ]
        self._random.shuffle(rest)
        return with_face_down(self._dealt, (face or rest.pop() for face in self._faces))


def _cards_on(board: Board) -> list[Card]:
    piles = (*board.tableau, board.stock, board.waste, board.reserve)
    return [card for pile in piles for card in pile]
