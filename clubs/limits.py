from common.http.ratelimit import Limit

NEW_CLUBS = Limit("new clubs", 30, 3600)
# Each join may show a request to a club's admins.
JOINS = Limit("requests to join a club", 60, 600)
# High enough to admit every request one by one.
CHANGES = Limit("changes to clubs", 600, 60)

MOST_MEMBERS = 1_000
MOST_WAITING = 200
# A request to join holds a place, so admitting it can never take a player past this.
MOST_CLUBS = 20
