"""Identifies a caller without a query, for load shedding."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http.cookie import parse_cookie


def credential_in(scope: Mapping[str, Any]) -> str:
    """The token or session cookie of an ASGI request, unchecked. Empty if it has neither."""
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    return credential_among(headers)


def credential_among(headers: Mapping[str, str]) -> str:
    cookies = parse_cookie(headers.get("cookie", ""))
    return headers.get("authorization") or cookies.get(settings.SESSION_COOKIE_NAME, "")
