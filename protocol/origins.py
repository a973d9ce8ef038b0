"""Says why a write was taken for another site's. The usual cause is a proxy that is not set up."""

import re

from django.http import HttpRequest

_ORIGIN = re.compile(r"(https?)://([\w.:\[\]-]{1,255})", re.ASCII)


def site_of(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def origin_mismatch(request: HttpRequest) -> str | None:
    """None unless the browser and the server disagree on the site's address."""
    origin = _ORIGIN.fullmatch(request.headers.get("Origin", ""))
    seen = site_of(request)
    if origin is None or origin[0] == seen:
        return None
    mends = []
    if origin[1] != request.scheme:
        mends.append(trust_advice(request))
    if origin[2] != request.get_host():
        mends.append("have the proxy pass on the Host header, port included")
    return (
        f"This was sent from {origin[0]}, but the server knows itself as {seen}. "
        f"If both are this site, its host must {', and '.join(mends)}."
    )


def trust_advice(request: HttpRequest) -> str:
    return (
        "set FACEUP_SITE_URL to the site's address, list the proxy in FACEUP_TRUSTED_PROXIES "
        f"(this came from {request.META.get('REMOTE_ADDR')}) and have it send X-Forwarded-Proto"
    )
