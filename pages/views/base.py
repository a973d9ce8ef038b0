from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from common.errors import Refusal

View = Callable[..., HttpResponseBase]


def page(view: View) -> View:
    """A page that only reads."""
    return require_safe(any_page(view))


def any_page(view: View) -> View:
    """Compresses the page, and shows a Refusal as a page too."""

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponseBase:
        try:
            return view(request, **route)
        except Refusal as refusal:
            return error_page(refusal)

    return gzip_page(ensure_csrf_cookie(guarded))


def private(view: View) -> View:
    """Keeps a page out of caches and search engines. No page sends a Referer to another site."""

    @wraps(view)
    def unlisted(request: HttpRequest, **route: Any) -> HttpResponseBase:
        response = view(request, **route)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return never_cache(unlisted)


def error_page(refusal: Refusal) -> HttpResponse:
    # Rendered without the request, so that it needs no database.
    html = render_to_string("pages/error.html", {"refusal": refusal})
    response = HttpResponse(html, status=refusal.code.status, headers=refusal.headers())
    if refusal.details.get("awaits_deal"):
        response["Refresh"] = response["Retry-After"]
    return response
