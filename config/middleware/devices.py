"""Notes when a device was last used. Goes above the sessions and the request's transaction."""

from contextlib import suppress
from http import HTTPStatus

from django.contrib import auth
from django.db import Error
from django.http import HttpRequest, HttpResponseBase

from accounts.models import Player
from accounts.services import devices
from config.middleware import GetResponse


def note_use(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # A repeat is answered before there is a session.
        session = getattr(request, "session", None)
        is_served = response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR
        key = is_served and session is not None and session.accessed and session.session_key
        if key and devices.is_note_due(key):
            with suppress(Error):  # the request's work is done, and must not be refused for this
                if isinstance(player := auth.get_user(request), Player):
                    devices.note_use(request, player)
        return response

    return middleware
