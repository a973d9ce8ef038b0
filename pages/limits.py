from common.http.ratelimit import Limit

PICTURES = Limit("preview pictures from this address", 120, 60)
