from common.http.ratelimit import Limit

TESTS = Limit("test messages", 10, 600)
