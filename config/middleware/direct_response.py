from typing import Any

from django.conf import settings
from django.http import HttpResponse

from config.middleware import cors, headers


async def send_directly(scope: Any, response: HttpResponse, send: Any) -> None:
    """For a request that ASGI middleware refuses, so that no Django middleware adds headers."""
    fields = {
        **headers.DEFAULTS,
        **cors.headers_for(scope["path"]),
        **response.headers,
        "Content-Length": str(len(response.content)),
        "Cross-Origin-Opener-Policy": settings.SECURE_CROSS_ORIGIN_OPENER_POLICY,
        "Referrer-Policy": settings.SECURE_REFERRER_POLICY,
        "X-Frame-Options": settings.X_FRAME_OPTIONS,
    }
    encoded = [(name.lower().encode(), value.encode()) for name, value in fields.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": encoded})
    await send({"type": "http.response.body", "body": response.content})
