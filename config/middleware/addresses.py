"""The host, scheme and path that a request came by."""

from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase

from common.http.origins import as_browsers_write
from config.middleware import GetResponse
from config.middleware.routes import normalize_path
from pages.views.errors import bad_request, untrusted_proxy


def normalize(get_response: GetResponse) -> GetResponse:
    """Accepts a path with or without a trailing slash, and a host with its default port."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        request.path_info = normalize_path(request.path_info)
        if host := request.META.get("HTTP_HOST"):
            request.META["HTTP_HOST"] = as_browsers_write(host, request.scheme or "")
        return get_response(request)

    return middleware


def check_host(get_response: GetResponse) -> GetResponse:
    """Applies ALLOWED_HOSTS to all but the probes. CommonMiddleware would exempt nothing."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            if request.path_info not in settings.PROBE_PATHS:
                request.get_host()
        except DisallowedHost as error:
            return bad_request(request, error)
        return get_response(request)

    return middleware


def adjust_https_redirect(get_response: GetResponse) -> GetResponse:
    """Goes just above SecurityMiddleware, whose 301 would turn a POST into a GET."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        must_redirect = settings.SECURE_SSL_REDIRECT and not request.is_secure()
        if must_redirect and response.status_code == HTTPStatus.MOVED_PERMANENTLY:
            if request.headers.get("X-Forwarded-Proto") == "https":
                return untrusted_proxy(request)  # a redirect would loop
            response.status_code = HTTPStatus.PERMANENT_REDIRECT
        return response

    return middleware
