"""Bots for tests."""

import secrets
from dataclasses import asdict

from tests.support.deals import winning_line


def solver(attempt):
    return winning_line(attempt.game, asdict(attempt.board))


def quitter(attempt):
    return None


class Stepper:
    """Wins one move at a time, and fails if it is asked twice about a position, or skips one."""

    def __init__(self, before_move=lambda attempt: None):
        self.line, self.asked, self.before_move = None, 0, before_move

    def __call__(self, attempt):
        assert attempt.version == self.asked
        self.line = self.line or solver(attempt)
        self.before_move(attempt)
        self.asked += 1
        return self.line[attempt.version]


def new_name():
    return f"Bot {secrets.token_hex(4)}"
