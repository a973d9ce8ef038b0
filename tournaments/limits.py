from common.http.ratelimit import Limit

_DAY_S = 24 * 3600

NEW_TOURNAMENTS = Limit("new tournaments", 30, 60)
# Entering, leaving and editing.
REQUESTS = Limit("tournament requests", 600, 60)
# The limits below count deals of any difficulty. A deal of a chosen difficulty takes the solver
# far longer, so it counts as this many.
RATED_DEAL_COST = 20
DEALS = Limit("tournament deals", 10_000, _DAY_S)
DEALS_BY_ADDRESS = Limit("tournament deals from this address", 40_000, _DAY_S)
ROUND_DEALS = Limit("deals for this club's rounds", 10_000, _DAY_S)
MOST_OPEN_DEALS = 5_000
MOST_OPEN_PER_CREATOR = 20
MOST_OPEN_PER_CLUB = 50
MOST_OPEN_SEASONS = 10
MOST_ROUNDS = 366
MOST_DEALS_PER_ROUND = 20


def cost_of(deal_count: int, difficulty: int | None) -> int:
    return deal_count * (RATED_DEAL_COST if difficulty else 1)


def spend_deals(player_id: str, address: str, cost: int) -> None:
    DEALS.spend(player_id, cost)
    DEALS_BY_ADDRESS.spend(address, cost)
