"""Tells drf-spectacular what each handler's `@operation` says."""

from collections import defaultdict
from http import HTTPStatus
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse

from common.errors import Code, Refusal, database_unavailable, invalid
from common.http.inputs import too_large
from common.http.openapi.components import serializer_for
from common.http.replies import SOCKET_FRAMES, ErrorJson
from common.http.schema import KEY_HEADER, Operation

_WAITS = (HTTPStatus.ACCEPTED, HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
_KEY = OpenApiParameter(
    KEY_HEADER,
    {"type": "string", "pattern": "^[!-~]{1,128}$"},
    "header",
    description="Random, such as a UUID. A repeat with the same key gets the first answer.",
)
_EXAMPLE_REFUSALS = (
    invalid("game", "game: This field is required."),
    Refusal(Code.BAD_NOTATION, "'7H' is not a move", index=0),
    Refusal(Code.BAD_LAYOUT, "line 2: column 2 needs 4 cards, and has 3", line=2),
    Refusal(Code.NOT_AUTHENTICATED, "No player has this token."),
    Refusal(Code.CSRF_FAILED, "CSRF Failed: CSRF token missing. Reload the page."),
    Refusal(Code.DEAL_IS_LIVE, "This deal is live in a daily, a race or a tournament."),
    Refusal(Code.FORBIDDEN, "An organiser has removed you from this tournament."),
    Refusal(Code.NOT_FOUND, "There is nothing at this address."),
    Refusal(Code.VERSION_CONFLICT, "The attempt is at version 3, but these moves are for 9."),
    Refusal(Code.ATTEMPT_OVER, "This attempt is over: it was won."),
    Refusal(Code.RACE_FULL, "All 2 seats are taken. You can watch."),
    Refusal(Code.RACE_STARTED, "This race has started. You can watch it."),
    Refusal(Code.LIMIT_REACHED, "A club can have 50 tournaments on or to come."),
    Refusal(Code.NOT_STARTED, "This tournament starts at 19:00 UTC on 2026-12-25.", retry_after=60),
    Refusal(Code.NO_MORE_DEALS, "You have played every deal of this tournament."),
    Refusal(Code.TOURNAMENT_STARTED, "This tournament has started, so its terms stand."),
    Refusal(Code.TOURNAMENT_OVER, "This tournament is over."),
    too_large(),
    Refusal(
        Code.ILLEGAL_MOVE,
        "9C cannot go on 7H: a card goes on one rank higher",
        index=0,
        move="9C-5",
    ),
    Refusal(Code.RATE_LIMITED, "Too many moves. Try again in 3 s.", retry_after=3),
    Refusal(Code.SERVER_ERROR, "The server failed, and has logged why."),
    database_unavailable(),
)


class OperationSchema(AutoSchema):
    @property
    def operation(self) -> Operation:
        described: Operation = getattr(self.view, self.method.lower()).operation
        return described

    def get_operation(self, *args: Any, **options: Any) -> dict[str, Any] | None:
        described = super().get_operation(*args, **options)
        # No route returns socket frames, so they are registered here. Twice does no harm.
        for frame in SOCKET_FRAMES:
            self.resolve_serializer(serializer_for(frame), "response")
        return described

    def get_operation_id(self) -> str:
        return self.operation.name

    def get_summary(self) -> str:
        return self.operation.summary

    def get_request_serializer(self) -> Any:
        return self.operation.body

    def get_override_parameters(self) -> list[Any]:
        route = self.operation
        statuses = {reply.status_code for reply in route.replies}
        statuses |= {code.status for code in route.errors}
        waits = [int(status) for status in _WAITS if status in statuses]
        retry_after = OpenApiParameter(
            "Retry-After", int, "header", description="Seconds to wait.", response=[*waits]
        )
        return [retry_after, *filter(None, [route.takes_key and _KEY, route.query])]

    def get_response_serializers(self) -> Any:
        responses: dict[object, object] = {}
        for reply, json_type in self.operation.replies.items():
            match getattr(reply, "media_type", None):
                case None:
                    responses[reply.status_code] = None
                case "application/json":
                    responses[reply.status_code, reply.media_type] = serializer_for(json_type)
                case _:
                    responses[reply.status_code, reply.media_type] = OpenApiTypes.STR
        by_status = defaultdict(list)
        for code in self.operation.errors:
            by_status[code.status].append(code)
        return responses | {status: _refusals(codes) for status, codes in by_status.items()}

    def get_examples(self) -> list[OpenApiExample]:
        bodies, reply = self.operation.example_bodies, self.operation.example_reply
        return [
            *(OpenApiExample(title, body, request_only=True) for title, body in bodies.items()),
            *([OpenApiExample("Reply", reply, response_only=True)] if reply else []),
        ]


def _refusals(codes: list[Code]) -> OpenApiResponse:
    known = {refusal.code: refusal for refusal in _EXAMPLE_REFUSALS}
    examples = [OpenApiExample(code.value, {"error": known[code].to_json()}) for code in codes]
    description = " or ".join(f"`{code}`" for code in codes)
    return OpenApiResponse(serializer_for(ErrorJson), description, examples)
