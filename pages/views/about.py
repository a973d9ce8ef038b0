"""What the site is, who runs it, and what it keeps."""

import re
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.services.receipts import KEPT_FOR as RECEIPTS_KEPT_FOR
from common.retention import KEPT_FOR, UNPLAYED_EVENTS_KEPT_FOR
from faceup_sdk import __version__
from pages.previews import words
from pages.views.base import page


@page
def about(request: HttpRequest) -> HttpResponse:
    preview = words.of_section("About", "What FaceUp is, and who runs this site.")
    context = {**host_context(), "version": __version__, "preview": preview}
    return render(request, "pages/about.html", context)


@page
def privacy(request: HttpRequest) -> HttpResponse:
    preview = words.of_section("Privacy", "What this site stores, who sees it, and for how long.")
    return render(request, "pages/privacy.html", {**host_context(), "preview": preview})


def host_context() -> dict[str, object]:
    """The periods are those that the clean-up goes by, so the page cannot fall behind it."""
    return {
        "host": {
            "name": settings.HOST_NAME,
            "contact": settings.HOST_CONTACT,
            "contact_url": _url_of(settings.HOST_CONTACT),
            "source_url": settings.SOURCE_URL,
        },
        "has_chat": settings.CHAT,
        "kept": {
            "leftovers": KEPT_FOR,
            "unplayed_events": UNPLAYED_EVENTS_KEPT_FOR,
            "receipts": RECEIPTS_KEPT_FOR,
            "cookie": timedelta(seconds=settings.SESSION_COOKIE_AGE),
        },
    }


def _url_of(contact: str) -> str | None:
    if re.fullmatch(r"https?://\S+", contact):
        return contact
    return f"mailto:{contact}" if re.fullmatch(r"[^\s@:]+@[^\s@]+", contact) else None
