from common.http.ratelimit import Limit

NEW_RACES = Limit("new races", 30, 60)
NEW_RACES_BY_ADDRESS = Limit("new races from this address", 300, 60)
# Every action in a lobby; and asking for a quick match, which clients may poll.
LOBBY_REQUESTS = Limit("race requests", 600, 60)
CODE_GUESSES = Limit("race codes from this address", 300, 600)
