"""What a player has been shown of a deal, and whole boards that fit it."""

from collections.abc import Iterable
from itertools import repeat
from random import Random

from faceup_engine.board import AnyBoard, Board
from faceup_engine.cards import DECK, FACE_DOWN, Card, Pile
from faceup_engine.game import Game
from faceup_engine.notation import Action, CardMove, Move, Rewind, parse_action
from faceup_engine.public import as_game
from faceup_engine.rules import play, play_line
from faceup_engine.views import view, with_face_down


class Knowledge:
    """It remembers each card that it is shown, even if a redeal or an undo hides that again."""

    def __init__(self, game: Game | str, board: AnyBoard) -> None:
        """It starts from what can be seen of `board`, which may be a view or a whole board."""
        self.game = as_game(game)
        seen = view(self.game, Board.of(board))
        shown = _cards_on(seen)
        self.unseen = [
            card for card in DECK if card not in shown and seen.steps_from_home(card) > 0
        ]
        """The cards whose places are not known."""
        if len(self.unseen) != shown.count(FACE_DOWN):
            raise ValueError(f"This board is not one whole deck, as {self.game.name} shows it")
        self.line: list[Move] = []
        """The moves since the start that have not been taken back."""
        # In these two the unseen cards are stand-ins, by which a place is followed as it moves.
        self._start = self._now = with_face_down(seen, self.unseen) if self.unseen else seen
        self._deduce()

    @property
    def board(self) -> Board:
        """The position, with "??" for the unseen cards only."""
        return self._filled(self._now, repeat(FACE_DOWN))

    def sample(self, random: Random, *, at_start: bool = False) -> Board:
        """A whole board that fits all that has been shown. Each is equally likely."""
        cards = self.unseen.copy()
        random.shuffle(cards)
        return self._filled(self._start if at_start else self._now, reversed(cards))

    def record(self, actions: Iterable[Action | str], board: AnyBoard) -> None:
        """Notes some moves, undos and restarts, and the view that they led to.

        Raises ValueError or IllegalMove, and notes nothing, if they cannot lead to that view.
        """
        line, now, seen = self.line.copy(), self._now, view(self.game, Board.of(board))
        words = actions.split() if isinstance(actions, str) else map(str, actions)
        for action in map(parse_action, words):
            if isinstance(action, Rewind):
                line = line[:-1] if action is Rewind.UNDO else []
                now = play_line(self.game, self._start, line)
            elif isinstance(action, CardMove) and action.card in self.unseen:
                raise ValueError(f"Record the view that shows {action.card} before it moves")
            else:
                line.append(action)
                now, _ = play(self.game, now, action)
        faces = {
            stand_in: card
            for stand_in, card in zip(_cards_on(now), _cards_on(seen), strict=False)
            if stand_in in self.unseen and card in self.unseen
        }
        unseen = [card for card in self.unseen if card not in faces.values()]
        faces |= zip([card for card in self.unseen if card not in faces], unseen, strict=False)
        now = _renamed(now, faces)
        if view(self.game, now) != seen or len(faces) != len(set(faces.values())):
            raise ValueError("Those actions do not lead to that board")
        self._start, self._now = _renamed(self._start, faces), now
        self.line, self.unseen = line, unseen
        self._deduce()

    def _deduce(self) -> None:
        if len(self.unseen) == 1:  # it has only one place to be
            self.unseen = []

    def _filled(self, board: Board, faces: Iterable[Card]) -> Board:
        stand_ins = (card for card in _cards_on(board) if card in self.unseen)
        return _renamed(board, dict(zip(stand_ins, faces, strict=False)))


def _cards_on(board: Board) -> list[Card]:
    piles = (*board.tableau, board.stock, board.waste, board.reserve, filter(None, board.cells))
    return [card for pile in piles for card in pile]


def _renamed(board: Board, names: dict[Card, Card]) -> Board:
    def renamed(pile: Pile) -> Pile:
        return tuple(map(names.get, pile, pile))

    return board._replace(
        tableau=tuple(map(renamed, board.tableau)),
        stock=renamed(board.stock),
        waste=renamed(board.waste),
        reserve=renamed(board.reserve),
    )
