"""Finds out a deal's face-down cards from views alone, with restarts.

It guesses those that it has not seen, and follows a win for that guess until one turns up.
So every plan either wins or teaches it a card.
"""

import math
from collections.abc import Callable, Iterator
from random import Random

from faceup_engine.board import Board
from faceup_engine.game import Game
from faceup_engine.knowledge import Knowledge
from faceup_engine.notation import DRAW, Action, Move, Rewind
from faceup_engine.rules import play, play_line
from faceup_engine.views import face_down_cards

_MAX_GUESSES = 300
_GUESSES_BEFORE_RESTART = 3

Search = Callable[[Game, Board], list[Move] | None]


class Explorer:
    def __init__(self, game: Game, dealt: Board, search: Search) -> None:
        """`dealt` is the view before any move."""
        self._game, self._search, self._random = game, search, Random(str(dealt))
        self._knowledge = Knowledge(game, dealt)
        self._sent: list[Action] = []
        self._guess = self._new_guess()

    @property
    def position(self) -> Board | None:
        """The whole board, once every card is known."""
        return None if self._knowledge.unseen else self._knowledge.board

    def note(self, actions: list[Action]) -> None:
        """Call with whatever is sent, in order."""
        for action in actions:
            self._sent = [*self._sent, action] if isinstance(action, Move) else [action]

    def observe(self, seen: Board) -> None:
        """Call with the view that the noted actions led to."""
        self._knowledge.record(self._sent, seen)
        self._sent, self._guess = [], self._new_guess()

    def next_actions(self) -> list[Action]:
        """They end by turning up a new card. There are none if no guess could be won."""
        line = self._knowledge.line
        if not line and set(self._knowledge.unseen).intersection(self._guess.stock):
            return [DRAW] * math.ceil(len(self._guess.stock) / self._game.draw_count)
        for tries in range(_MAX_GUESSES):
            goes_on = tries < _GUESSES_BEFORE_RESTART and set(line) != {DRAW}
            board = play_line(self._game, self._guess, line if goes_on else [])
            if win := self._search(self._game, board):
                back: list[Action] = [Rewind.RESTART] if line and not goes_on else []
                return [*back, *self._until_new_card(board, win)]
            self._guess = self._new_guess()
        return []

    def _until_new_card(self, board: Board, line: list[Move]) -> Iterator[Move]:
        unseen = set(self._knowledge.unseen)
        for move in line:
            yield move
            board, _ = play(self._game, board, move)
            if unseen.difference(face_down_cards(board)):
                return

    def _new_guess(self) -> Board:
        return self._knowledge.sample(self._random, at_start=True)
