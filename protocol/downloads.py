import re
from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import StreamingHttpResponse

# A spreadsheet runs a cell that starts so. Where it splits on semicolons, a cell starts after one.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def attachment(filename: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{filename}"'}


def inert_cell(text: str) -> str:
    return _FORMULA.sub(r"\1'", text)


def download(chunks: Iterator[str], filename: str, content_type: str) -> StreamingHttpResponse:
    """Each chunk must run its own queries: a slow reader is not left holding a connection."""

    @sync_to_async
    def next_chunk() -> str | None:
        try:
            return next(chunks, None)
        finally:
            if not connection.in_atomic_block:
                connection.close()

    async def stream() -> AsyncIterator[str]:
        while (chunk := await next_chunk()) is not None:
            yield chunk

    return StreamingHttpResponse(stream(), content_type=content_type, headers=attachment(filename))
