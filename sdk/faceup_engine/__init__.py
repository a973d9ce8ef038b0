"""The rules of play: pure functions over immutable positions, on the standard library alone.

Only the names in `__all__` are public.
"""

from faceup_engine.board import Board, BoardJson
from faceup_engine.cards import DECK, FACE_DOWN, IS_RED, RANK, RANKS, SUIT, SUITS, Card
from faceup_engine.dealing import BadSeed
from faceup_engine.game import BadDeclaration, Build, Dealer, Game, Gap, Passes
from faceup_engine.knowledge import Knowledge
from faceup_engine.layout_piles import BadLayout
from faceup_engine.losses.reasons import LossCode, LossReason
from faceup_engine.notation import (
    DRAW,
    BadNotation,
    CardMove,
    Move,
    format_line,
    parse_line,
    parse_move,
)
from faceup_engine.places import FOUNDATION, Area, Place
from faceup_engine.public import (
    deal,
    is_stuck,
    legal_moves,
    parse_layout,
    play,
    play_line,
    take_back,
    view,
    why_lost,
)
from faceup_engine.refusals import IllegalMove, Reason
from faceup_engine.steps import Carried, Drew, Redealt, Step
from faceup_engine.variants import GAMES

__all__ = [
    "DECK",
    "DRAW",
    "FACE_DOWN",
    "FOUNDATION",
    "GAMES",
    "IS_RED",
    "RANK",
    "RANKS",
    "SUIT",
    "SUITS",
    "Area",
    "BadDeclaration",
    "BadLayout",
    "BadNotation",
    "BadSeed",
    "Board",
    "BoardJson",
    "Build",
    "Card",
    "CardMove",
    "Carried",
    "Dealer",
    "Drew",
    "Game",
    "Gap",
    "IllegalMove",
    "Knowledge",
    "LossCode",
    "LossReason",
    "Move",
    "Passes",
    "Place",
    "Reason",
    "Redealt",
    "Step",
    "deal",
    "format_line",
    "is_stuck",
    "legal_moves",
    "parse_layout",
    "parse_line",
    "parse_move",
    "play",
    "play_line",
    "take_back",
    "view",
    "why_lost",
]
