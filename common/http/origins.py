"""The site's address: as a browser knows it, and as links to send to others give it."""

import re

from django.conf import settings
from django.http import HttpRequest

from common.http import network

_ORIGIN = re.compile(r"(https?)://([\w.:\[\]-]{1,255})", re.ASCII)
_PORT = re.compile(r":[0-9]+\Z")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def as_browsers_write(host: str, scheme: str) -> str:
    """A proxy may add the scheme's own port to the Host header. An Origin header never has it."""
    return host.lower().removesuffix(_DEFAULT_PORTS.get(scheme, ""))


def site_for_links(scheme: str, host: str, reached_at: str) -> str:
    """What every link that leaves the site begins with.

    `reached_at` is the server's end of the connection. In a container it is not loopback, and
    the machine's own addresses would be of no use outside.
    """
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    is_local = all(map(network.is_this_machine, (_PORT.sub("", host.lower()), reached_at)))
    if is_local and (listener := network.listener()) and listener.is_on_every_address:
        return listener.url()
    return f"{scheme}://{as_browsers_write(host, scheme)}"


def site_of(request: HttpRequest) -> str:
    reached_at = request.META.get("SERVER_NAME", "")
    return site_for_links(request.scheme or "http", request.get_host(), reached_at)


def site_without_request() -> str | None:
    """None if the site has no address set, and `faceup serve` has never run."""
    listener = network.listener()
    return settings.SITE_URL or (listener.url() if listener else None)


def is_own_origin(origin: str, host: str) -> bool:
    if (parts := _ORIGIN.fullmatch(origin)) is None:
        return False
    return origin == settings.SITE_URL or parts[2].lower() == as_browsers_write(host, parts[1])


def origin_mismatch(request: HttpRequest) -> str | None:
    """Why a write was taken for another site's. The usual cause is a proxy that is not set up."""
    origin = _ORIGIN.fullmatch(request.headers.get("Origin", ""))
    seen = f"{request.scheme}://{request.get_host()}"
    if origin is None or origin[0] in (seen, settings.SITE_URL):
        return None
    fixes = []
    if origin[1] != request.scheme:
        fixes.append(trust_advice(request))
    if not is_own_origin(origin[0], request.get_host()):
        fixes.append("have the proxy pass on the Host header, port included")
    return (
        f"This was sent from {origin[0]}, but the server knows itself as {seen}. "
        f"If both are this site, its host must {', and '.join(fixes)}."
    )


def trust_advice(request: HttpRequest) -> str:
    return (
        "set FACEUP_SITE_URL to the site's address, list the proxy in FACEUP_TRUSTED_PROXIES "
        f"(this came from {request.META.get('REMOTE_ADDR')}) and have it send X-Forwarded-Proto"
    )
