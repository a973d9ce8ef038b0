from common.ratelimit import Limit

NEW_ATTEMPTS = Limit("new games", 120, 60)
NEW_ATTEMPTS_BY_ADDRESS = Limit("new games from this address", 1200, 60)
MOVES = Limit("moves", 600, 10, lease=20)
# Past this, a player's deals wait for their par until the solver has nothing else to do.
PROMPT_PARS = Limit("pars", 10, 60)


def spend_new_attempt(player_id: str, address: str) -> None:
    NEW_ATTEMPTS.spend(player_id)
    NEW_ATTEMPTS_BY_ADDRESS.spend(address)
