"""Reference deals, and made-up positions."""

import json
from functools import cache

from games.engine.board import Board
from games.engine.cards import DECK
from games.engine.variants import GAMES
from games.solver.beam import find_win
from games.solver.certify import BEAM_WIDTH
from tests.support.tools import ROOT

BAKERS, SARATOGA = GAMES["bakers-dozen"], GAMES["saratoga"]


@cache
def reference(game):
    """By seed. The lines are Freecell Solver's or lonelybot's (peer) and a wide beam's (best)."""
    rows = (ROOT / "tests/fixtures" / f"{game}.jsonl").read_text().splitlines()
    return {row["seed"]: row for row in map(json.loads, rows)}


def best_line(game, seed="1"):
    return reference(game)[seed]["best_line"].split()


def winning_line(game, board_json):
    """What a bot would do: solve the cards that it was shown."""
    for width in (BEAM_WIDTH, 300, 2000):
        if line := find_win(GAMES[game], Board.from_json(board_json), width):
            return [str(move) for move in line]
    raise AssertionError(f"no win found on {board_json}")


def position(game, *columns, home=(0, 0, 0, 0), stock="", waste=""):
    """A board of just these cards. Columns that are not given are empty."""
    piles = [tuple(column.split()) for column in columns]
    piles += [()] * (len(game.column_sizes) - len(piles))
    board = Board(tuple(piles), home, tuple(stock.split()), tuple(waste.split()))
    cards = [card for pile in (*piles, board.stock, board.waste) for card in pile]
    assert len(set(cards) & set(DECK)) == len(cards)
    return board
