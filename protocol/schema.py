"""How routes describe themselves in the OpenAPI schema."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from common.errors import Code
from protocol.payloads import Input

Handler = TypeVar("Handler", bound=Callable[..., Any])
Shape = serializers.Serializer[None]

EXAMPLE_ID = "k3v7q2m5x4zr6tbn2wfa"
KEY_HEADER, REPLAYED_HEADER = "Idempotency-Key", "Idempotent-Replayed"
FILE = OpenApiTypes.STR
_ANYWHERE = (Code.INVALID_REQUEST, Code.NOT_AUTHENTICATED, Code.SERVER_ERROR, Code.UNAVAILABLE)
_ON_WRITES = (Code.CSRF_FAILED, Code.TOO_LARGE)
_KEY = OpenApiParameter(
    KEY_HEADER,
    {"type": "string", "pattern": "^[!-~]{1,128}$"},
    "header",
    description="Random, such as a UUID. A repeat with the same key gets the first answer.",
)
_CREATING: set[object] = set()
_ERROR_EXAMPLES: dict[Code, dict[str, Any]] = {
    Code.INVALID_REQUEST: {"message": "game: This field is required.", "field": "game"},
    Code.BAD_NOTATION: {"message": "'7H' is not a move", "index": 0},
    Code.BAD_LAYOUT: {"message": "line 2: column 2 needs 4 cards, and has 3", "line": 2},
    Code.NOT_AUTHENTICATED: {"message": "No player has this token."},
    Code.CSRF_FAILED: {"message": "CSRF Failed: CSRF token missing. Reload the page."},
    Code.DEAL_IS_LIVE: {"message": "This deal is live in a daily or a race."},
    Code.NOT_FOUND: {"message": "There is nothing at this address."},
    Code.VERSION_CONFLICT: {"message": "The attempt is at version 3, but these moves are for 9."},
    Code.ATTEMPT_OVER: {"message": "This attempt is over: it was won."},
    Code.RACE_FULL: {"message": "All 2 seats are taken. You can watch."},
    Code.RACE_STARTED: {"message": "This race has started. You can watch it."},
    Code.TOO_LARGE: {"message": "A body or frame holds at most 64 KiB."},
    Code.ILLEGAL_MOVE: {
        "message": "9C cannot go on 7H: a card goes on one rank higher",
        "index": 0,
        "move": "9C-5",
    },
    Code.RATE_LIMITED: {"message": "Too many moves. Try again in 3 s.", "retry_after": 3},
    Code.SERVER_ERROR: {"message": "The server failed, and has logged why."},
    Code.UNAVAILABLE: {"message": "The database is not answering. Try again.", "retry_after": 2},
}


def text(about: str = "", **options: Any) -> Any:
    return serializers.CharField(help_text=about, allow_blank=True, **options)


def number(about: str = "", **options: Any) -> Any:
    return serializers.IntegerField(help_text=about, **options)


def flag(about: str = "") -> Any:
    return serializers.BooleanField(help_text=about)


def moment(about: str = "", **options: Any) -> Any:
    return serializers.DateTimeField(help_text=about, **options)


def one_of(choices: Any, about: str = "", **options: Any) -> Any:
    return serializers.ChoiceField([*map(str, choices)], help_text=about, **options)


def texts(about: str = "", **options: Any) -> Any:
    return serializers.ListField(child=serializers.CharField(), help_text=about, **options)


def list_of(item: type[Shape], *, counted: bool = False) -> type[Shape]:
    fields = {
        "next": text("The next page's URL.", allow_null=True),
        "results": item(many=True),
        **({"count": number()} if counted else {}),
    }
    return type(f"{item.__name__}List", (serializers.Serializer,), fields)


class Problem(Shape):
    code = one_of(code.text for code in Code)
    message = text("Names the cause, in words that can be shown to a player.")
    field = text("invalid_request: the field at fault.", required=False)
    index = number("bad_notation, illegal_move: the action's place, from 0.", required=False)
    move = text("illegal_move: the action.", required=False)
    line = number("bad_layout: the line at fault, from 1.", required=False, allow_null=True)
    # config.openapi adds `attempt`, whose shape belongs to a higher layer.
    retry_after = number("Seconds, as in the Retry-After header.", required=False)


class Error(Shape):
    error = Problem()


def operation(
    name: str,
    summary: str,
    replies: Mapping[Any, Any],
    errors: Sequence[Code] = (),
    body: type[Shape] | None = None,
    query: type[Shape] | None = None,
    sends: Mapping[str, Any] | None = None,
    gets: Any = None,
    creates: bool = False,
) -> Callable[[Handler], Handler]:
    """The handler's docstring is the description. `sends` and `gets` are examples.

    One that `creates`, as any that answers 201 does, takes an Idempotency-Key.
    """
    key = [_KEY] if creates or 201 in replies else []

    def decorate(handler: Handler) -> Handler:
        is_write, by_status = handler.__name__ != "get", defaultdict(list)
        for code in (*errors, *_ANYWHERE, *(_ON_WRITES if is_write else ())):
            by_status[code.status].append(code)
        waits = [status for status in (202, 429, 503) if status in (*replies, *by_status)]
        examples = [
            OpenApiExample(title, value, request_only=True)
            for title, value in (sends or {}).items()
        ]
        if gets:
            examples.append(OpenApiExample("Reply", gets, response_only=True))
        retry_after = OpenApiParameter(
            "Retry-After", int, "header", description="Seconds to wait.", response=waits
        )
        described = extend_schema(
            operation_id=name,
            summary=summary,
            request=body,
            parameters=[retry_after, *key, *([query] if query else [])],
            responses={**replies, **{key: _refusals(codes) for key, codes in by_status.items()}},
            examples=examples,
        )(_taking_no_fields(handler) if is_write and body is None else handler)
        if key:
            _CREATING.add(described)
        return described

    return decorate


def takes_key(view: Any) -> bool:
    return getattr(getattr(view, "view_class", None), "post", None) in _CREATING


def _taking_no_fields(handler: Handler) -> Handler:
    """Or `{"ready": false}` would make a racer ready."""

    @wraps(handler)
    def checked(view: object, request: Request, **arguments: str) -> Any:
        Input.read(request.data)
        return handler(view, request, **arguments)

    return cast(Handler, checked)


def _refusals(codes: list[Code]) -> OpenApiResponse:
    examples = [
        OpenApiExample(code.text, {"error": {"code": code.text, **_ERROR_EXAMPLES[code]}})
        for code in codes
    ]
    return OpenApiResponse(Error, " or ".join(f"`{code.text}`" for code in codes), examples)
