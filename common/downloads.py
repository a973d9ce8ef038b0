import tempfile
from collections.abc import AsyncIterator, Iterable

from django.http import StreamingHttpResponse

_BLOCK = 256 * 1024


def download(chunks: Iterable[str], filename: str, content_type: str) -> StreamingHttpResponse:
    """Spools first, so that a slow reader holds a temporary file and not a database connection."""
    spool = tempfile.SpooledTemporaryFile(max_size=4 * _BLOCK)  # noqa: SIM115
    for chunk in chunks:
        spool.write(chunk.encode())
    headers = {
        "Content-Disposition": f'attachment; filename="{filename}"',
        "Content-Length": str(spool.tell()),
    }

    async def blocks() -> AsyncIterator[bytes]:
        with spool:
            spool.seek(0)
            while block := spool.read(_BLOCK):
                yield block

    return StreamingHttpResponse(blocks(), content_type=content_type, headers=headers)
