"""Pages on any site may call the API with a token. Cookies are never allowed along."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from config.middleware import GetResponse

_ON_EVERY_REPLY = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Retry-After, Content-Disposition, Idempotent-Replayed",
}
_ON_A_PREFLIGHT = {
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key",
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Max-Age": "86400",
}


def allow_any_origin(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        headers = headers_for(request.path)
        if headers and _is_preflight(request):
            return HttpResponse(status=204, headers=headers | _ON_A_PREFLIGHT)
        response = get_response(request)
        for name, value in headers.items():
            response[name] = value
        return response

    return middleware


def headers_for(path: str) -> dict[str, str]:
    return _ON_EVERY_REPLY if path.startswith("/api/") else {}


def _is_preflight(request: HttpRequest) -> bool:
    return request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers
