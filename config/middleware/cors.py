"""Pages on any site may call the API with a token. Cookies are never allowed along."""

from django.http import HttpRequest, HttpResponse

_ON_EVERY_REPLY = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Retry-After, Content-Disposition, Idempotent-Replayed",
}
_ON_A_PREFLIGHT = {
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key",
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Max-Age": "86400",
}


def headers_for(path: str) -> dict[str, str]:
    return _ON_EVERY_REPLY if path.startswith("/api/") else {}


def preflight(request: HttpRequest) -> HttpResponse | None:
    is_asking = request.method == "OPTIONS" and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in request.META
    if is_asking and headers_for(request.path):
        return HttpResponse(status=204, headers=_ON_A_PREFLIGHT)
    return None
