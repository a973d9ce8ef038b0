"""Finds seeds whose deals can be won, and take some thought."""

import secrets
from enum import StrEnum
from typing import NamedTuple

from faceup_engine.dealing import deal
from faceup_engine.game import Game
from faceup_engine.notation import Move
from faceup_engine.refusals import IllegalMove
from faceup_engine.rules import play_line
from faceup_solver.beam import find_win

BEAM_WIDTH = 40
MAX_SEEDS_TRIED = 200
HIGHEST_NUMBERED_SEED = 999_999


class SeedKind(StrEnum):
    SECRET = "secret"
    NUMBERED = "numbered"


class Certificate(NamedTuple):
    seed: str
    line: list[Move]

    def holds(self, game: Game) -> bool:
        try:
            return play_line(game, deal(game, self.seed), self.line).is_won
        except IllegalMove:
            return False


class NoDealFound(RuntimeError):
    pass


def certify(game: Game, seed: str) -> Certificate | None:
    """None if no win is found, or if the deal is trivial: won by never looking ahead."""
    board = deal(game, seed)
    if find_win(game, board, width=1):
        return None
    line = find_win(game, board, BEAM_WIDTH)
    return Certificate(seed, line) if line else None


def find_certified(game: Game, kind: SeedKind) -> Certificate:
    for _ in range(MAX_SEEDS_TRIED):
        if certificate := certify(game, random_seed(kind)):
            return certificate
    raise NoDealFound(f"none of {MAX_SEEDS_TRIED} deals of {game.name} could be certified")


def random_seed(kind: SeedKind) -> str:
    if kind is SeedKind.NUMBERED:
        return str(1 + secrets.randbelow(HIGHEST_NUMBERED_SEED))
    # The letter keeps an all-digit seed from being read as a number.
    return "s" + secrets.token_hex(16)
