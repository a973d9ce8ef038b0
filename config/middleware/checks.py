"""`check --deploy` for the edge middleware: it is sent a request, and judged by its reply."""

from typing import Any

from asgiref.sync import async_to_sync
from django.conf import settings
from django.core import checks
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.test import RequestFactory
from django.utils.module_loading import import_string

_EDGE = "config.middleware.edge.edge"
_PROTECTIONS = (
    "Content-Security-Policy",
    "Cross-Origin-Opener-Policy",
    "Referrer-Policy",
    "Strict-Transport-Security",
    "X-Content-Type-Options",
    "X-Frame-Options",
)
_HTTPS_HINT = "Behind a proxy that ends TLS, set FACEUP_SITE_URL to the site's https:// address."


def check_edge(**_: Any) -> list[checks.CheckMessage]:
    if settings.MIDDLEWARE[0] != _EDGE:
        return [checks.Warning(f"{_EDGE} is not the first middleware.", id="faceup.W001")]
    problems: list[checks.CheckMessage] = []
    reply = _reply(secure=True)
    if absent := [name for name in _PROTECTIONS if name not in reply]:
        message = f"Replies lack {', '.join(absent)}."
        problems.append(checks.Warning(message, _HTTPS_HINT, id="faceup.W002"))
    if not _reply(secure=False).get("Location", "").startswith("https://"):
        message = "Plain HTTP is not redirected to HTTPS."
        problems.append(checks.Warning(message, _HTTPS_HINT, id="faceup.W003"))
    if "*" in settings.ALLOWED_HOSTS:
        message = "FACEUP_ALLOWED_HOSTS lets in any host name."
        problems.append(checks.Warning(message, id="faceup.W004"))
    if not settings.RATE_LIMITS:
        problems.append(checks.Warning("FACEUP_RATE_LIMITS is off.", id="faceup.W005"))
    return problems


def _reply(*, secure: bool) -> HttpResponseBase:
    async def view(request: HttpRequest) -> HttpResponse:
        return HttpResponse()

    host = settings.ALLOWED_HOSTS[0].lstrip(".").replace("*", "localhost")
    request = RequestFactory().get("/", secure=secure, headers={"Host": host})
    reply: HttpResponseBase = async_to_sync(import_string(_EDGE)(view))(request)
    return reply
