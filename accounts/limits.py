from common.http.ratelimit import Limit

# Per address, with room for a classroom of 40 who each need a few tries.
NEW_PLAYERS = Limit("new players from this address", 200, 3600)
SIGN_INS_BY_ADDRESS = Limit("tries at a password from this address", 200, 600)
RECOVERIES = Limit("tries at a recovery code from this address", 200, 600)
LINK_GUESSES = Limit("tries at a device's code from this address", 200, 600)
# Or whoever tricks a player into asking with their code could try every number.
LINK_NUMBERS = Limit("tries at this number", 5, 600)
KEYED_REQUESTS = Limit("forms and keyed requests from this address", 2400, 60)

# Guesses at one name's password. Each limit is far below the next, so that one stranger cannot lock
# the owner out. A browser that the owner has signed in on counts only against the last.
TRIES_BY_BROWSER = Limit("tries at this player's password", 10, 600)
TRIES_BY_NAME_AND_ADDRESS = Limit("tries at this player's password from this address", 20, 600)
TRIES_BY_NAME = Limit("tries at this player's password from new devices", 100, 600)
TRIES_ON_OWN_DEVICE = Limit("tries at your password", 10, 600)

SOCKETS = Limit("new sockets", 120, 60)
ACCOUNT_CHANGES = Limit("changes to names, tokens and bots", 60, 600)
LINK_CODES = Limit("codes for new devices", 20, 600)
SETTING_CHANGES = Limit("changes to settings", 120, 60)
# A player's export, and the open data.
DOWNLOADS = Limit("downloads from this address", 120, 600)
