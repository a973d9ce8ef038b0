import shutil
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware
from servestatic.compress import Compressor
from servestatic.middleware import ServeStaticMiddleware

from pages import assets
from pages.views.errors import bad_request

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


@async_only_middleware
def edge(get_response: Handler) -> Handler:
    """Checks the host, forgives a trailing slash, and sets the headers that every reply carries.

    It stands in for three stock middlewares, each of which costs a request two thread hops.
    """

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        request.path_info = request.path_info.removesuffix("/") or "/"
        response: HttpResponseBase
        try:
            request.get_host()
        except DisallowedHost as error:
            response = bad_request(request, error)
        else:
            response = await get_response(request)
        for name, value in SECURITY_HEADERS.items():
            response.headers[name] = value
        response.headers.setdefault("Cache-Control", "private, no-cache")
        if settings.HTTPS:
            response.headers["Strict-Transport-Security"] = "max-age=31536000"
        return response

    return middleware


class StaticFiles(ServeStaticMiddleware):
    """Compresses the static files on first use, so that no install needs a collectstatic step."""

    def __init__(self, get_response: Handler) -> None:
        root = Path(settings.STATIC_ROOT)
        if not root.exists():
            _publish(root)
        super().__init__(get_response)


def _publish(root: Path) -> None:
    root.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
        draft = Path(shutil.copytree(assets.SOURCE, Path(scratch, "static")))
        compressor = Compressor(quiet=True)
        for path in list(draft.rglob("*.*")):
            if compressor.should_compress(path.name):
                compressor.compress(str(path))
        # Another process may have published the same version meanwhile.
        with suppress(OSError):
            draft.rename(root)
