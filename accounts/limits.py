from common.ratelimit import Limit

# Per address, with room for a classroom of 40 who each need a few tries.
NEW_PLAYERS = Limit("new players from this address", 200, 3600)
SIGN_INS_BY_ADDRESS = Limit("tries at a password from this address", 200, 600)
SIGN_INS_BY_NAME = Limit("tries at this player's password", 10, 600)
SOCKETS = Limit("new sockets", 120, 60)
ACCOUNT_CHANGES = Limit("changes to names, tokens and bots", 60, 600)
