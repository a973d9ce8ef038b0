"""Whether a losing move could have been known for one, from the cards in sight."""

from enum import StrEnum
from itertools import permutations
from random import Random

from analysis.selectors import Aim, Search, finding_of
from faceup_engine.board import Board
from faceup_engine.game import Game
from faceup_engine.notation import Move
from faceup_engine.rules import play
from faceup_engine.views import face_down_cards, with_face_down
from faceup_solver.verdict import Verdict

_MOST_TRIED_IN_EVERY_ORDER = 4
_SHUFFLES = 16


class Cause(StrEnum):
    """A mistake loses however the face-down cards lie."""

    MISTAKE = "mistake"
    HIDDEN_CARD = "hidden_card"
    UNKNOWN = "unknown"


def cause_of_loss(game: Game, before: Board, losing_move: Move) -> Cause:
    """Raises NeedsSearch while it lacks a finding."""
    hidden = tuple(face_down_cards(before))
    is_proven = len(hidden) <= _MOST_TRIED_IN_EVERY_ORDER
    dice = Random(str(before))  # the same each time, so that the findings are found again
    shuffles = (tuple(dice.sample(hidden, len(hidden))) for _ in range(_SHUFFLES))
    for order in permutations(hidden) if is_proven else shuffles:
        if order != hidden:
            after, _ = play(game, with_face_down(before, order), losing_move)
            verdict = finding_of(Search(game, after, Aim.GUESS)).verdict
            if verdict == Verdict.WINNABLE:
                return Cause.HIDDEN_CARD
            is_proven &= verdict == Verdict.UNWINNABLE
    return Cause.MISTAKE if is_proven else Cause.UNKNOWN
