from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from common.errors import Refusal
from pages.context import base_context
from pages.previews import words

View = Callable[..., HttpResponseBase]

# A link previewer is not signed in. It gets the same preview for a private page and a missing one.
_PRIVATE_PREVIEWS = {
    "clubs": words.PRIVATE_CLUB,
    "seasons": words.PRIVATE_SEASON,
    "tournaments": words.PRIVATE_TOURNAMENT,
}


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
            preview = _PRIVATE_PREVIEWS.get(request.path.split("/")[1])
            return error_page(refusal, preview=preview, **base_context(request))

    return gzip_page(ensure_csrf_cookie(guarded))


def private(view: View) -> View:
    """Keeps a page out of caches and search engines. No page sends a Referer to another site."""

    @wraps(view)
    def unlisted(request: HttpRequest, **route: Any) -> HttpResponseBase:
        response = view(request, **route)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return never_cache(unlisted)


def form_page(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    form: Form,
    submit: Callable[[dict[str, Any]], HttpResponse],
) -> HttpResponse:
    """Submits the form if it was posted. A refusal shows it again, with what was typed."""
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            return submit(form.cleaned_data)
        except Refusal as refusal:
            field, status = refusal.details.get("field"), refusal.code.status
            form.add_error(field if field in form.fields else None, refusal.message)
    return render(request, template, {**context, "form": form}, status=status)


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def error_page(refusal: Refusal, **context: object) -> HttpResponse:
    # Rendered without the request, so that it needs no database.
    context = {"refusal": refusal, "csrf_cookie": settings.CSRF_COOKIE_NAME, **context}
    html = render_to_string("pages/error.html", context)
    response = HttpResponse(html, status=refusal.code.status, headers=refusal.headers())
    if refusal.details.get("awaits_deal"):
        response["Refresh"] = response["Retry-After"]
    return response
