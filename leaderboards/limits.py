from protocol.ratelimit import Limit

DOWNLOADS = Limit("downloads from this address", 120, 600)
