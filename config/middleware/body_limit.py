from typing import Any

from common.http import inputs
from common.http.replies import Refused
from config.middleware.direct_response import send_directly


class BodyLimit:
    """Refuses a large body as it arrives; Django would first spool all of it to disk."""

    def __init__(self, app: Any) -> None:
        self.app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body, more = bytearray(), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > inputs.MAX_BYTES:
                await send_directly(scope, Refused(inputs.too_large()), send)
                return

        unread = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Any:
            return unread.pop() if unread else await receive()

        # DRF takes a chunked body, which states no length, for an empty one.
        headers = [header for header in scope["headers"] if _is_kept(*header)]
        headers.append((b"content-length", b"%d" % len(body)))
        await self.app({**scope, "headers": headers}, replay, send)


def _is_kept(name: bytes, value: bytes) -> bool:
    # Django fails on an encoded parameter (x*=…) in an unknown charset, before any handler runs.
    return name != b"content-length" and not (name == b"content-type" and b"*" in value)
