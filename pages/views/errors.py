"""Django's last-resort handlers: JSON under /api, and a page elsewhere."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from common.errors import Code, Refusal
from common.http import as_refusal, error_response
from pages.views.base import error_page


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "This request is malformed."
    if isinstance(exception, DisallowedHost):
        message = "This site is not served under that host name. See FACEUP_ALLOWED_HOSTS."
    return _respond(request, Refusal(Code.INVALID_REQUEST, message))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _respond(request, Refusal(Code.NOT_FOUND, "There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    return _respond(request, Refusal(Code.SERVER_ERROR, "The server failed, and has logged why."))


def database_failure(request: HttpRequest, exception: Exception) -> HttpResponse | None:
    """Sees what any view raises, and leaves all but an outage to `server_error`."""
    refusal = as_refusal(exception)
    return _respond(request, refusal) if refusal else None


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "This form has expired, or cookies are blocked. Go back, reload and try again."
    return _respond(request, Refusal(Code.CSRF_FAILED, message))


def _respond(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    is_api = request.path.startswith("/api/")
    return error_response(refusal) if is_api else error_page(refusal)
