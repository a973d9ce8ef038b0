"""Replies that a browser saves as a file. Those that can be long are sent as they are made."""

import json
import re
from collections.abc import AsyncIterator, Iterable, Iterator
from typing import ClassVar, Generic

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse

from common.http.replies import Body

# A spreadsheet runs a cell that starts so. Where it splits on semicolons, a cell starts after one.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")
_CHUNK_CHARACTERS = 64 * 1024


def without_formulas(cell: str) -> str:
    return _FORMULA.sub(r"\1'", cell)


class TextFile(HttpResponse):
    media_type = "text/plain"

    def __init__(self, text: str, filename: str) -> None:
        super().__init__(f"{text}\n", headers=_headers(self.media_type, filename))


class JsonFile(HttpResponse, Generic[Body]):
    media_type = "application/json"

    def __init__(self, body: Body, filename: str) -> None:
        super().__init__(f"{json.dumps(body)}\n", headers=_headers(self.media_type, filename))


class _Stream(StreamingHttpResponse):
    """No query may stay open between pieces: a slow reader is not left holding a connection."""

    media_type: ClassVar[str]

    def __init__(self, pieces: Iterator[str], filename: str) -> None:
        super().__init__(_chunks(pieces), headers=_headers(self.media_type, filename))


class CsvStream(_Stream):
    media_type = "text/csv"


class JsonLinesStream(_Stream, Generic[Body]):
    media_type = "application/jsonl"

    def __init__(self, records: Iterable[Body], filename: str) -> None:
        super().__init__((f"{json.dumps(record)}\n" for record in records), filename)


class JsonStream(_Stream, Generic[Body]):
    """A field that holds an iterator becomes an array, which need not fit in memory."""

    media_type = "application/json"

    def __init__(self, body: Body, filename: str) -> None:
        super().__init__(_json_pieces(body, end="\n"), filename)


def _headers(media_type: str, filename: str) -> dict[str, str]:
    charset = "; charset=utf-8" if media_type.startswith("text/") else ""
    return {
        "Content-Type": media_type + charset,
        "Content-Disposition": f'attachment; filename="{filename}"',
    }


async def _chunks(pieces: Iterator[str]) -> AsyncIterator[str]:
    while chunk := await _next_chunk(pieces):
        yield chunk


@sync_to_async
def _next_chunk(pieces: Iterator[str]) -> str:
    chunk = ""
    try:
        for piece in pieces:
            chunk += piece
            if len(chunk) >= _CHUNK_CHARACTERS:
                break
    finally:
        if not connection.in_atomic_block:
            connection.close()
    return chunk


def _json_pieces(value: object, end: str = "") -> Iterator[str]:
    if isinstance(value, Iterator):
        yield "["
        for number, item in enumerate(value):
            yield ",\n" if number else "\n"
            yield from _json_pieces(item)
        yield "]"
    elif isinstance(value, dict) and any(isinstance(each, Iterator) for each in value.values()):
        for number, (name, field) in enumerate(value.items()):
            yield (",\n" if number else "{") + f"{json.dumps(name)}: "
            yield from _json_pieces(field)
        yield "}"
    else:
        yield json.dumps(value)
    yield end
