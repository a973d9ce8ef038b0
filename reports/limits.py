from common.http.ratelimit import Limit

REPORTS = Limit("reports", 10, 3600)
REPORTS_BY_ADDRESS = Limit("reports from this address", 60, 3600)
