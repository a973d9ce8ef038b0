from common.http.ratelimit import Limit
from games.models import Attempt

_DAY_S = 24 * 3600

NEW_ATTEMPTS = Limit("new games", 120, 60)
NEW_ATTEMPTS_BY_ADDRESS = Limit("new games from this address", 1200, 60, lease=10)
MOVES = Limit("moves", 600, 10, lease=20)
LONG_GAMES = Limit("requests for long games", 200, 60)
# Past this, a player's deals wait for their par until the solver has nothing else to do.
PROMPT_PARS = Limit("pars", 10, 60)
# Learning that a pasted layout is like a live deal can confirm a guess at a face-down card.
GUESSES = Limit("layouts like a live deal", 3, 3600)
GUESSES_BY_ADDRESS = Limit("layouts like a live deal from this address", 6, 3600)

# The log is kept for good, so these bound how fast anyone can fill the disk.
DAILY_ACTIONS = Limit("actions today", 500_000, _DAY_S)
DAILY_ACTIONS_BY_ADDRESS = Limit("actions today from this address", 1_500_000, _DAY_S)
# Each player has these even if a neighbour has used up their address's.
ASSURED_ACTIONS = 3_000
# Actions are counted in blocks, so that most moves need no trip to Redis. A new game is one block.
_BLOCK = 50


def spend_new_attempt(player_id: str, address: str) -> None:
    NEW_ATTEMPTS.spend(player_id)
    NEW_ATTEMPTS_BY_ADDRESS.spend(address)
    spend_daily_actions(player_id, address, _BLOCK)


def spend_layout(player_id: str, address: str, *, is_a_guess: bool) -> None:
    """Once the guesses are used up every layout is refused, or the refusal would tell as much."""
    for limit, who in ((GUESSES, player_id), (GUESSES_BY_ADDRESS, address)):
        limit.require_some_left(who)
    if is_a_guess:
        GUESSES.spend(player_id)
        GUESSES_BY_ADDRESS.spend(address)


def spend_moves(player_id: str, address: str, version: int, actions: int) -> None:
    """For a batch of so many actions, on an attempt at this version."""
    MOVES.spend(player_id, cost_of_moves(actions))
    spend_daily_actions(player_id, address, _blocks_begun(version, actions) * _BLOCK)


def try_spend_moves_locally(player_id: str, version: int, actions: int) -> bool:
    """For the event loop. False, with nothing spent, if `spend_moves` must be called."""
    if _blocks_begun(version, actions):
        return False
    return MOVES.try_spend_locally(player_id, cost_of_moves(actions))


def spend_daily_actions(player_id: str, address: str, actions: int) -> None:
    DAILY_ACTIONS.spend(player_id, actions)
    if actions and DAILY_ACTIONS.spent(player_id) > ASSURED_ACTIONS:
        DAILY_ACTIONS_BY_ADDRESS.spend(address, actions)


def cost_of_moves(actions: int) -> int:
    return 1 + actions // 50


def _blocks_begun(version: int, actions: int) -> int:
    """How many multiples of _BLOCK this batch takes the version past."""
    return (version + actions) // _BLOCK - version // _BLOCK


def spend_on_log(attempt: Attempt, asker: str) -> None:
    """For work that goes through a whole log. A game of any usual length is free."""
    LONG_GAMES.spend(asker, cost=attempt.version // 1000)
