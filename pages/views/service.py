"""The web app manifest, the service worker and the offline page."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from pages import assets


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    content = {
        "id": "/",
        "name": "FaceUp",
        "description": "Daily solitaire, the same deal for everyone.",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f6f3ea",
        "theme_color": "#17503a",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@gzip_page
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, which is what lets it answer for every page."""
    kept = [static(name) for name in assets.FILES if name.endswith((".js", ".css", ".svg"))]
    release = json.dumps({"version": assets.VERSION, "files": kept})
    source = (assets.SOURCE / "js/service-worker.js").read_text(encoding="utf-8")
    script = source.replace('{ version: "", files: [] }', release)
    return HttpResponse(script, content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """The service worker caches this page for every user of the browser, so it names nobody."""
    context = {"offline": True, "csrf_cookie": settings.CSRF_COOKIE_NAME}
    return HttpResponse(render_to_string("pages/error.html", context))
