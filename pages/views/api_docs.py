"""The OpenAPI schema, and a page on which to try it."""

import json
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.settings import spectacular_settings

from pages.views.base import page

# As strict as the other pages', but for the icons that Swagger UI's stylesheet embeds.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


@page
def docs(request: HttpRequest) -> HttpResponse:
    response = render(request, "pages/api_docs.html")
    response["Content-Security-Policy"] = _POLICY
    return response


@require_safe
@gzip_page
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_schema(), "application/json")


@cache
def _schema() -> str:
    generator = SchemaGenerator(urlconf=spectacular_settings.SERVE_URLCONF)  # type: ignore[no-untyped-call]
    return json.dumps(generator.get_schema(public=True))  # type: ignore[no-untyped-call]
