"""Replays a whole log of actions, undos and restarts included."""

from collections.abc import Iterable
from typing import NamedTuple

from faceup_engine.board import Board
from faceup_engine.game import Game
from faceup_engine.notation import Action, Move, Rewind
from faceup_engine.refusals import IllegalMove, Reason
from faceup_engine.rules import play


class Outcome(NamedTuple):
    board: Board
    line: list[Move]


def replay(game: Game, start: Board, actions: Iterable[Action]) -> Outcome:
    boards, line = [start], list[Move]()
    for action in actions:
        if boards[-1].is_won:
            raise IllegalMove(Reason.AFTER_THE_WIN)
        if isinstance(action, Move):
            boards.append(play(game, boards[-1], action)[0])
            line.append(action)
        elif action is Rewind.RESTART:
            boards, line = [start], []
        elif line:
            del boards[-1], line[-1]
        else:
            raise IllegalMove(Reason.NOTHING_TO_UNDO)
    return Outcome(boards[-1], line)
