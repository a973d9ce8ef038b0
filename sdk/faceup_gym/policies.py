"""Takes a trained policy from the environment to `faceup eval` and to a site."""

from collections.abc import Callable
from typing import SupportsIndex

from faceup_client.playing import Bot
from faceup_client.replies import Attempt
from faceup_engine.board import Board
from faceup_engine.notation import parse_move
from faceup_engine.variants import GAMES
from faceup_gym.encoding import Array, encoding_of


def policy_bot(policy: Callable[[Array, Array], SupportsIndex], max_moves: int = 1000) -> Bot:
    """`policy` goes from an observation and a mask to an action.

    The bot resigns where an episode would end: with no move left, or after `max_moves`.
    """

    def bot(attempt: Attempt) -> str | None:
        if not attempt.legal_moves or attempt.moves >= max_moves:
            return None
        encoding = encoding_of(GAMES[attempt.game])
        observation = encoding.observation(Board.of(attempt.board))
        action = policy(observation, encoding.mask(map(parse_move, attempt.legal_moves)))
        return str(encoding.move_of(action))

    return bot
