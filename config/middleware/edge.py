import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponsePermanentRedirect
from django.utils.decorators import async_only_middleware
from servestatic.middleware import ServeStaticMiddleware

from common.http.origins import as_browsers_write
from config.middleware import cors, static_files
from operations import traffic
from pages.views.errors import bad_request, database_failure, untrusted_proxy

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
SECURITY_HEADERS = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
# Monitors call a process by its own address, past the proxy and its TLS.
PROBES = frozenset({"/healthz", "/readyz", "/metrics"})


@async_only_middleware
def edge(get_response: Handler) -> Handler:
    """Checks the host and scheme, forgives a trailing slash, sets the headers and counts the reply.

    It stands in for three stock middlewares, each of which costs a request two thread hops.
    """

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        began = time.perf_counter()
        request.path_info = as_routed(request.path_info)
        if host := request.META.get("HTTP_HOST"):
            request.META["HTTP_HOST"] = as_browsers_write(host, request.scheme or "")
        response = _early_reply(request) or await get_response(request)
        _set_headers(response, request.path)
        traffic.record(request, response.status_code, time.perf_counter() - began)
        return response

    middleware.process_exception = database_failure  # type: ignore[attr-defined]
    return middleware


async def reply_directly(scope: Any, reply: HttpResponse, send: Any) -> None:
    """For a request that is refused before Django sees it."""
    _set_headers(reply, scope["path"])
    reply["Content-Length"] = len(reply.content)
    headers = [(name.lower().encode(), value.encode()) for name, value in reply.items()]
    await send({"type": "http.response.start", "status": reply.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": reply.content})


def _set_headers(response: HttpResponseBase, path: str) -> None:
    headers = response.headers
    # Only documents obey the rest, and a table loads some sixty scripts and styles.
    is_asset = path.startswith(settings.STATIC_URL) and path.endswith((".js", ".css"))
    if is_asset and response.status_code == 200:
        headers["X-Content-Type-Options"] = "nosniff"
    else:
        for name, value in (SECURITY_HEADERS | cors.headers_for(path)).items():
            headers[name] = value
        headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
    headers.setdefault("Cache-Control", "private, no-cache")
    if settings.HTTPS:
        headers["Strict-Transport-Security"] = "max-age=31536000"


def as_routed(path: str) -> str:
    """The admin's routes end in a slash, and no others do."""
    bare = path.removesuffix("/")
    return f"{bare}/" if bare in ("", "/admin") or bare.startswith("/admin/") else bare


def _early_reply(request: HttpRequest) -> HttpResponseBase | None:
    if request.path_info in PROBES:
        return None
    try:
        host = request.get_host()
    except DisallowedHost as error:
        return bad_request(request, error)
    if settings.HTTPS and not request.is_secure():
        if request.headers.get("X-Forwarded-Proto") == "https":
            return untrusted_proxy(request)  # a redirect would come back the same, for ever
        secure_url = f"https://{host}{request.get_full_path()}"
        return HttpResponsePermanentRedirect(secure_url, preserve_request=True)
    return cors.preflight(request)


class StaticFiles(ServeStaticMiddleware):
    def __init__(self, get_response: Handler) -> None:
        root = Path(settings.STATIC_ROOT)
        if not root.exists():
            static_files.publish(root)
        super().__init__(get_response)
