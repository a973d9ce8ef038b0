from common.ratelimit import Limit

NEW_ATTEMPTS = Limit("new games", 120, 60)
MOVES = Limit("moves", 600, 10)
