"""Default headers for every response, static files included. A view may set its own."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

from config.middleware import AsyncGetResponse

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
DEFAULTS = {
    "Cache-Control": "private, no-cache",
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "X-Content-Type-Options": "nosniff",
}
# Only documents obey the policy, and a table loads some sixty scripts and styles.
_ASSET_DEFAULTS = {"X-Content-Type-Options": "nosniff"}


@async_only_middleware
def add_defaults(get_response: AsyncGetResponse) -> AsyncGetResponse:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response, path = await get_response(request), request.path
        is_asset = path.startswith(settings.STATIC_URL) and path.endswith((".js", ".css"))
        defaults = _ASSET_DEFAULTS if is_asset and response.status_code == 200 else DEFAULTS
        for name, value in defaults.items():
            response.setdefault(name, value)
        return response

    return middleware
