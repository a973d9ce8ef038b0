"""What a route answers with. Its return annotation, such as `Ok[PlayerJson]`, is its schema.

A reply's JSON is a TypedDict, named for its OpenAPI component with `Json` after it. The docstring
under a field is that field's description.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Generic, Literal, TypedDict, TypeVar

from django.http import HttpResponse

from common import clock
from common.errors import ProblemJson, Refusal

Body = TypeVar("Body", bound=Mapping[str, object])
JsonType = TypeVar("JsonType", bound=type)

SOCKET_FRAMES: list[type] = []
ADDED_FIELDS = defaultdict[type, list[type]](list)
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def socket_frame(json_type: JsonType) -> JsonType:
    """Puts a type in the schema, though no route answers with it."""
    SOCKET_FRAMES.append(json_type)
    return json_type


def added_to(lower: type) -> Callable[[JsonType], JsonType]:
    """For the fields that an app adds to the reply of a lower one, which cannot import them."""

    def add(fields: JsonType) -> JsonType:
        ADDED_FIELDS[lower].append(fields)
        return fields

    return add


def encode(value: object) -> str:
    """Escapes all but ASCII, so that even half a surrogate pair can be quoted back."""
    return _ENCODER.encode(value)


class _JsonReply(HttpResponse, Generic[Body]):
    media_type = "application/json"

    def __init__(self, body: Body, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(encode(body), self.media_type, headers=headers)


class Ok(_JsonReply[Body]):
    status_code = 200


class Created(_JsonReply[Body]):
    status_code = 201


class Accepted(_JsonReply[Body]):
    """Not ready yet. It must have a Retry-After header."""

    status_code = 202


class NoContent(HttpResponse):
    status_code = 204

    def __init__(self) -> None:
        super().__init__()
        del self["Content-Type"]


class ErrorJson(TypedDict):
    error: ProblemJson


class Refused(_JsonReply[ErrorJson]):
    """A handler raises its Refusal instead. This is what becomes of it."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__({"error": refusal.to_json()}, refusal.headers())
        self.status_code = refusal.code.status


@socket_frame
class ErrorFrameJson(ErrorJson):
    type: Literal["error"]


def error_frame(refusal: Refusal) -> ErrorFrameJson:
    return {"type": "error", "error": refusal.to_json()}


@socket_frame
class PongFrameJson(TypedDict):
    type: Literal["pong"]
    now: clock.IsoTime
    """The server's clock."""


def pong_frame() -> PongFrameJson:
    return {"type": "pong", "now": clock.iso(clock.now())}
