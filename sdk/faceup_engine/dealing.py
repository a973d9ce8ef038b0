"""From a seed to a layout. A seed's layout is a promise: it never changes."""

import hashlib
import re

from faceup_engine.board import Board
from faceup_engine.cards import DECK, KING, RANK, Card
from faceup_engine.game import Game

MAX_SEED_LENGTH = 64


class BadSeed(ValueError):
    pass


def clean_seed(raw: str | int) -> str:
    seed = str(raw).strip()
    if not 1 <= len(seed) <= MAX_SEED_LENGTH:
        raise BadSeed(f"a seed has 1 to {MAX_SEED_LENGTH} characters, and this has {len(seed)}")
    if stray := re.search(r"[^A-Za-z0-9-]", seed):
        raise BadSeed(f"a seed has only a-z, 0-9 and hyphens, and this has {stray.group()!r}")
    return str(int(seed)) if seed.isdigit() else seed.lower()


def deal(game: Game, seed: str) -> Board:
    def shuffled_place(card: Card) -> bytes:
        return hashlib.sha256(f"{game.slug}:{seed}:{card}".encode()).digest()

    cards = iter(sorted(DECK, key=shuffled_place))
    columns: list[list[Card]] = [[] for _ in game.column_sizes]
    for row in range(max(game.column_sizes)):
        for column, size in zip(columns, game.column_sizes, strict=True):
            if row < size:
                column.append(next(cards))
    if game.kings_to_bottom:
        for column in columns:
            column.sort(key=lambda card: RANK[card] != KING)
    return Board(tableau=tuple(map(tuple, columns)), stock=tuple(cards))
