from games.models import Attempt
from protocol.ratelimit import Limit

NEW_ATTEMPTS = Limit("new games", 120, 60)
NEW_ATTEMPTS_BY_ADDRESS = Limit("new games from this address", 1200, 60, lease=10)
MOVES = Limit("moves", 600, 10, lease=20)
LONG_GAMES = Limit("requests for long games", 200, 60)
# Past this, a player's deals wait for their par until the solver has nothing else to do.
PROMPT_PARS = Limit("pars", 10, 60)


def spend_new_attempt(player_id: str, address: str) -> None:
    NEW_ATTEMPTS.spend(player_id)
    NEW_ATTEMPTS_BY_ADDRESS.spend(address)


def cost_of_moves(actions: int) -> int:
    return 1 + actions // 50


def spend_on_log(attempt: Attempt, asker: str) -> None:
    """For work that goes through a whole log. A game of any usual length is free."""
    LONG_GAMES.spend(asker, cost=attempt.version // 1000)
