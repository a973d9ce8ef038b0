"""One exception for each of the API's error codes, and two for when there is no coded answer."""

from typing import Any


class FaceUpError(Exception):
    """The base of every error that comes from talking to a server."""


class Unreachable(FaceUpError):
    """No reply came. The request may or may not have been carried out."""


class BadReply(FaceUpError):
    """What answered does not speak the FaceUp API."""


class Refusal(FaceUpError):
    """The server said no. `details` holds every other field of its error.

    A code that is newer than this client arrives as this class itself or, if the server asks for
    another try, as RateLimited or Unavailable. Either way `code` is the server's.
    """

    code = ""

    def __init__(self, message: str, details: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.details = details or {}


class InvalidRequest(Refusal):
    code = "invalid_request"


class BadNotation(Refusal):
    code = "bad_notation"


class BadLayout(Refusal):
    code = "bad_layout"


class NotAuthenticated(Refusal):
    code = "not_authenticated"


class CsrfFailed(Refusal):
    code = "csrf_failed"


class DealIsLive(Refusal):
    code = "deal_is_live"


class Forbidden(Refusal):
    code = "forbidden"


class NotFound(Refusal):
    code = "not_found"


class MethodNotAllowed(Refusal):
    code = "method_not_allowed"


class VersionConflict(Refusal):
    code = "version_conflict"


class AttemptOver(Refusal):
    code = "attempt_over"


class RaceFull(Refusal):
    code = "race_full"


class RaceStarted(Refusal):
    code = "race_started"


class LimitReached(Refusal):
    code = "limit_reached"


class NotStarted(Refusal):
    code = "not_started"


class NoMoreDeals(Refusal):
    code = "no_more_deals"


class TournamentStarted(Refusal):
    code = "tournament_started"


class TournamentOver(Refusal):
    code = "tournament_over"


class TooLarge(Refusal):
    code = "too_large"


class IllegalMove(Refusal):
    code = "illegal_move"


class RateLimited(Refusal):
    code = "rate_limited"


class ServerError(Refusal):
    code = "server_error"


class Unavailable(Refusal):
    code = "unavailable"


_BY_CODE = {kind.code: kind for kind in Refusal.__subclasses__()}
TRANSIENT_BY_STATUS: dict[int | None, type[Refusal]] = {429: RateLimited, 503: Unavailable}


def refusal_in(body: object, status: int | None = None) -> Refusal | None:
    """Reads the API's one error shape, from an HTTP reply or a frame."""
    match body:
        case {"error": {"code": str(code), "message": str(message), **details}}:
            # A frame has no status, and asks for another try by this field alone.
            unknown = Unavailable if status is None and details.get("retry_after") else Refusal
            kind = _BY_CODE.get(code) or TRANSIENT_BY_STATUS.get(status, unknown)
            refusal = kind(message, {str(name): value for name, value in details.items()})
            refusal.code = code
            return refusal
    return None
