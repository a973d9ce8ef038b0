"""DRF's hooks: JSON in whatever the headers say, and the one error shape out."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from common.http import inputs
from common.http.refusals import as_refusal
from common.http.replies import Refused


class JsonObjectParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        return inputs.parse_object(stream.read(inputs.MAX_BYTES + 1))


class AlwaysJson(BaseContentNegotiation):
    """`curl -d` labels its body a form, and should work all the same."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def handle_exception(error: Exception, context: dict[str, Any]) -> Refused | None:
    refusal = as_refusal(error)
    return None if refusal is None else Refused(refusal)
