"""Reference deals, and made-up positions."""

import json
from functools import cache

from games.engine.board import Board
from games.engine.cards import DECK
from games.engine.dealing import deal
from games.engine.notation import parse_line
from games.engine.rules import boards_along, legal_moves, play
from games.engine.variants import GAMES
from games.solver.beam import find_win
from games.solver.certify import BEAM_WIDTH
from games.solver.process import solve_in_child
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


@cache
def lost_line(game, seed="1"):
    """(line, n): n moves of a win, one that provably loses, and a few more after it."""
    rules, line = GAMES[game], parse_line(reference(game)[seed]["best_line"])
    for made, board in list(enumerate(boards_along(rules, deal(rules, seed), line)))[6:]:
        for move in legal_moves(rules, board):
            played, after = [*line[:made], move], play(rules, board, move)[0]
            if solve_in_child(rules, after, 0.2).verdict == "unwinnable":
                while len(played) < made + 4 and (options := legal_moves(rules, after)):
                    played.append(options[0])
                    after = play(rules, after, options[0])[0]
                return [str(each) for each in played], made
    raise AssertionError("no move on this line loses")
