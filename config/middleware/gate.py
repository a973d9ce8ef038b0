"""On a site that is by invitation only, a stranger gets the same reply at every address."""

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponseBase

from accounts.authentication import is_known
from config.middleware import GetResponse
from pages.views.errors import closed_to_strangers, database_failure

# The sign-in forms, what a browser fetches by itself, and the probes.
_OPEN_PATHS = frozenset(
    {
        *("/account/sign-in", "/account/recover", "/link", "/link/wait", "/admin/login/"),
        *("/manifest.webmanifest", "/offline", "/robots.txt", "/service-worker.js"),
        *settings.PROBE_PATHS,
    }
)
# These addresses are secrets themselves.
_OPEN_PREFIXES = ("/welcome/", "/calendars/")


def members_only(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        path = request.path_info
        is_guarded = settings.INVITATION_ONLY and not (
            path in _OPEN_PATHS or path.startswith(_OPEN_PREFIXES)
        )
        refusal = _refusal_for(request) if is_guarded else None
        return refusal or get_response(request)

    return middleware


def _refusal_for(request: HttpRequest) -> HttpResponseBase | None:
    try:
        return None if is_known(request) else closed_to_strangers(request)
    except (InterfaceError, OperationalError) as error:
        return database_failure(request, error)
