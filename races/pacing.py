"""Times a winning line as a person might play it."""

import random

from faceup_engine.board import Board
from faceup_engine.game import Game
from faceup_engine.notation import DRAW, Move, goes_home
from faceup_engine.rules import legal_moves, play

# Seconds for a move that takes thought, and the chance of trying another first and undoing it.
LEVELS = {"easy": (5.5, 0.08), "medium": (3.6, 0.05), "hard": (2.2, 0.02)}
_EFFORT_OF_THE_FIRST_LOOK = 3
_EFFORT_OF_A_DRAW = 0.3
_EFFORT_OF_GOING_HOME = 0.55
_EFFORT_OF_THE_FINISH = 0.05


def script_for(
    game: Game, board: Board, line: list[Move], level: str, seed: str
) -> list[tuple[int, str]]:
    pace, mistake_chance = LEVELS[level]
    rng = random.Random(seed)
    script, seconds = [], pace * _EFFORT_OF_THE_FIRST_LOOK

    def act(action: str, effort: float) -> None:
        nonlocal seconds
        seconds += pace * effort * rng.lognormvariate(-0.1, 0.45)
        script.append((round(seconds * 1000), action))

    for index, move in enumerate(line):
        if all(map(goes_home, line[index:])):
            act(str(move), _EFFORT_OF_THE_FINISH)
        else:
            others = [other for other in legal_moves(game, board) if other != move]
            if others and rng.random() < mistake_chance:
                act(str(rng.choice(others)), 1)
                act("undo", 1)
            is_home = goes_home(move)
            act(
                str(move),
                _EFFORT_OF_A_DRAW if move == DRAW else _EFFORT_OF_GOING_HOME if is_home else 1,
            )
        board, _ = play(game, board, move)
    return script
