"""DRF's hooks: JSON in whatever the headers say, and the one error shape out."""

import logging
from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.db import InterfaceError, OperationalError, connection
from rest_framework import exceptions
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from common.errors import Code, Refusal, database_unavailable
from protocol import payloads
from protocol.replies import Refused

logger = logging.getLogger(__name__)


class JsonObjectParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        return payloads.parse_object(stream.read(payloads.MAX_BYTES + 1))


class AlwaysJson(BaseContentNegotiation):
    """`curl -d` labels its body a form, and should work all the same."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def as_refusal(error: Exception) -> Refusal | None:
    match error:
        case Refusal():
            return error
        case exceptions.NotAuthenticated():
            return not_authenticated()
        case exceptions.MethodNotAllowed():
            return Refusal(Code.METHOD_NOT_ALLOWED, str(error.detail))
        case OperationalError() | InterfaceError():
            logger.warning("The database failed a request: %s", error)
            _drop_pooled_connections()
            return database_unavailable()
    return None


def _drop_pooled_connections() -> None:
    """After PostgreSQL restarts, each of them would otherwise fail one more request."""
    is_dead = connection.connection is not None and getattr(connection.connection, "broken", False)
    if is_dead and (pool := getattr(connection, "pool", None)):
        pool.drain()


def not_authenticated() -> Refusal:
    return Refusal(
        Code.NOT_AUTHENTICATED,
        "Send the header 'Authorization: Bearer TOKEN'. POST /api/v1/players gives a token.",
    )


def handle_exception(error: Exception, context: dict[str, Any]) -> Refused | None:
    refusal = as_refusal(error)
    return None if refusal is None else Refused(refusal)
