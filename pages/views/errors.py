"""Django's last-resort handlers: JSON under /api, and a page elsewhere."""

from django.conf import settings
from django.core.exceptions import DisallowedHost, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse

from common.errors import Code, Refusal
from common.http.origins import origin_mismatch, trust_advice
from common.http.refusals import as_refusal
from common.http.replies import Refused
from pages.views.base import error_page


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "This request is malformed."
    if isinstance(exception, DisallowedHost):
        message = (
            f"This site is not served under the name {request.headers.get('Host', '')[:255]!a}. "
            "Its host can set FACEUP_SITE_URL or FACEUP_ALLOWED_HOSTS; "
            "a proxy must pass on the Host header."
        )
    elif isinstance(exception, TooManyFieldsSent):
        message = (
            f"A form or an address has at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields."
        )
    elif isinstance(exception, TooManyFilesSent):
        message = f"A form has at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files."
    return _respond(request, Refusal(Code.INVALID_REQUEST, message))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _respond(request, Refusal(Code.FORBIDDEN, "You may not do this here."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _respond(request, Refusal(Code.NOT_FOUND, "There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    return _respond(request, Refusal(Code.SERVER_ERROR, "The server failed, and has logged why."))


def database_failure(request: HttpRequest, exception: Exception) -> HttpResponse | None:
    """Sees what any view raises, and leaves all but an outage to `server_error`."""
    refusal = as_refusal(exception)
    return _respond(request, refusal) if refusal else None


def closed_to_strangers(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/v1/"):
        message = "This site is by invitation only. A member can make a token on their profile."
        return Refused(Refusal(Code.NOT_AUTHENTICATED, message))
    message = "This site is by invitation only. Sign in, or open the link that you were sent."
    way_back = {"sign_in_for": request.get_full_path() if request.method == "GET" else "/"}
    response = error_page(Refusal(Code.FORBIDDEN, message).having(way_back), is_outside=True)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    expired = "This form has expired, or cookies are blocked. Go back, reload and try again."
    return _respond(request, Refusal(Code.CSRF_FAILED, origin_mismatch(request) or expired))


def untrusted_proxy(request: HttpRequest) -> HttpResponse:
    message = (
        "A proxy says that this came by HTTPS, but the server does not believe it. "
        f"The site's host must {trust_advice(request)}."
    )
    return _respond(request, Refusal(Code.INVALID_REQUEST, message))


def _respond(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    is_api = request.path.startswith("/api/")
    return Refused(refusal) if is_api else error_page(refusal)
