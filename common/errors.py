"""The one error type, which HTTP and sockets both turn into the one error shape."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Self, TypedDict, Unpack, cast


class Code(StrEnum):
    INVALID_REQUEST = "invalid_request", 400
    BAD_NOTATION = "bad_notation", 400
    BAD_LAYOUT = "bad_layout", 400
    NOT_AUTHENTICATED = "not_authenticated", 401
    CSRF_FAILED = "csrf_failed", 403
    DEAL_IS_LIVE = "deal_is_live", 403
    FORBIDDEN = "forbidden", 403
    NOT_FOUND = "not_found", 404
    METHOD_NOT_ALLOWED = "method_not_allowed", 405
    VERSION_CONFLICT = "version_conflict", 409
    ATTEMPT_OVER = "attempt_over", 409
    RACE_FULL = "race_full", 409
    RACE_STARTED = "race_started", 409
    LIMIT_REACHED = "limit_reached", 409
    NOT_STARTED = "not_started", 409
    NO_MORE_DEALS = "no_more_deals", 409
    TOURNAMENT_STARTED = "tournament_started", 409
    TOURNAMENT_OVER = "tournament_over", 409
    TOO_LARGE = "too_large", 413
    ILLEGAL_MOVE = "illegal_move", 422
    RATE_LIMITED = "rate_limited", 429
    SERVER_ERROR = "server_error", 500
    UNAVAILABLE = "unavailable", 503

    status: int

    def __new__(cls, text: str, status: int) -> Self:
        code = str.__new__(cls, text)
        code._value_, code.status = text, status
        return code


class _Cause(TypedDict):
    code: Code
    message: str
    """Names the cause, in words that can be shown to a player."""


class Details(TypedDict, total=False):
    field: str
    """invalid_request: the field at fault."""
    suggestion: str
    """invalid_request: a free name like the one that is taken."""
    index: int
    """bad_notation, illegal_move: the action's place, from 0."""
    move: str
    """illegal_move: the action."""
    reason: str
    """illegal_move: the rule that it breaks, such as wrong_rank. More may be added."""
    parameters: dict[str, str]
    """illegal_move: the cards and numbers that the message names."""
    line: int | None
    """bad_layout: the line at fault, from 1."""
    race: str
    """limit_reached: the id of the race that you are still in."""
    retry_after: int
    """Seconds, as in the Retry-After header."""
    awaits_deal: bool
    """unavailable: true if the solver is still making the deal. It counts as no new game."""
    busy: bool
    """unavailable: true if the site has more to do than it can. Nothing was done."""


class ProblemJson(_Cause, Details):
    pass


class Refusal(Exception):
    """A request that changed nothing. `message` names the cause, in a player's words."""

    def __init__(self, code: Code, message: str, **details: Unpack[Details]) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.details = details

    def having(self, details: Mapping[str, object]) -> Self:
        """Adds details that only a higher layer knows of."""
        self.details = cast(Details, {**self.details, **details})
        return self

    def to_json(self) -> ProblemJson:
        return {"code": self.code, "message": self.message, **self.details}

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
