"""On a site that is by invitation only, a stranger gets the same reply at every address."""

from collections.abc import Awaitable, Callable

from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

from accounts.authentication import is_known
from pages.views.errors import closed_to_strangers, database_failure

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

# The ways in, what a browser fetches by itself, and the probes.
_OPEN_PATHS = frozenset(
    {
        *("/account/sign-in", "/account/recover", "/admin/login/"),
        *("/manifest.webmanifest", "/offline", "/robots.txt", "/service-worker.js"),
        *("/healthz", "/metrics", "/readyz"),
    }
)
# These addresses are secrets themselves.
_OPEN_FOLDERS = ("/welcome/", "/calendars/")


@async_only_middleware
def members_only(get_response: Handler) -> Handler:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        path = request.path_info
        is_guarded = settings.INVITATION_ONLY and not (
            path in _OPEN_PATHS or path.startswith(_OPEN_FOLDERS)
        )
        refusal = await sync_to_async(_refusal_for)(request) if is_guarded else None
        return refusal or await get_response(request)

    return middleware


def _refusal_for(request: HttpRequest) -> HttpResponseBase | None:
    try:
        return None if is_known(request) else closed_to_strangers(request)
    except (InterfaceError, OperationalError) as error:
        return database_failure(request, error)
