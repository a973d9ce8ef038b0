"""The one error type, which HTTP and sockets both turn into the one error shape."""

from enum import Enum
from typing import Any


class Code(Enum):
    INVALID_REQUEST = "invalid_request", 400
    BAD_NOTATION = "bad_notation", 400
    BAD_LAYOUT = "bad_layout", 400
    NOT_AUTHENTICATED = "not_authenticated", 401
    CSRF_FAILED = "csrf_failed", 403
    DEAL_IS_LIVE = "deal_is_live", 403
    NOT_FOUND = "not_found", 404
    METHOD_NOT_ALLOWED = "method_not_allowed", 405
    VERSION_CONFLICT = "version_conflict", 409
    ATTEMPT_OVER = "attempt_over", 409
    RACE_FULL = "race_full", 409
    RACE_STARTED = "race_started", 409
    TOO_LARGE = "too_large", 413
    ILLEGAL_MOVE = "illegal_move", 422
    RATE_LIMITED = "rate_limited", 429
    SERVER_ERROR = "server_error", 500
    UNAVAILABLE = "unavailable", 503

    def __init__(self, text: str, status: int) -> None:
        self.text = text
        self.status = status


class Refusal(Exception):
    """A request that changed nothing. `message` names the cause, in a player's words."""

    def __init__(self, code: Code, message: str, **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.details = details

    def to_json(self) -> dict[str, Any]:
        return {"code": self.code.text, "message": self.message, **self.details}

    def headers(self) -> dict[str, str]:
        if self.code is Code.NOT_AUTHENTICATED:
            return {"WWW-Authenticate": "Bearer"}
        if "retry_after" in self.details:
            return {"Retry-After": str(self.details["retry_after"])}
        return {}


def invalid(field: str, problem: str) -> Refusal:
    return Refusal(Code.INVALID_REQUEST, problem, field=field)


def database_unavailable() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "The database is not answering. Try again.", retry_after=2)
