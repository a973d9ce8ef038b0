"""A new recovery code or token is shown until the player says that they have saved it.

Until then it waits, encrypted, in the session of the browser that asked for it.
"""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.authentication import caller, viewer
from accounts.encryption import decrypt, encrypt
from accounts.form_results import once_while_unchanged
from accounts.models import Player
from accounts.services import registration, tokens
from common.ids import new_id
from pages.views.base import any_page

_PREFIX = "unsaved:"


def show(request: HttpRequest, secret: str, then: str, news: str = "") -> HttpResponse:
    id = new_id()
    request.session[_PREFIX + id] = {"sealed": encrypt(secret, id), "then": then, "news": news}
    return _page(request, id)


def unsaved(request: HttpRequest) -> Iterator[dict[str, Any]]:
    """Only those that still work. A token has a `holder`, and a recovery code has none."""
    for key, kept in request.session.items():
        id = key.removeprefix(_PREFIX)
        if id != key and (secret := decrypt(kept["sealed"], id)):
            holder = tokens.player_with_token(secret)
            if holder or registration.is_recovery_code(caller(request), secret):
                url = reverse("new-secret", args=[id])
                yield {**kept, "id": id, "url": url, "secret": secret, "holder": holder}


@never_cache
@any_page
def new_secret(request: HttpRequest, id: str) -> HttpResponse:
    if request.method == "POST" and viewer(request) and _PREFIX + id in request.session:
        kept = request.session.pop(_PREFIX + id)
        registration.mark_code_saved(caller(request), decrypt(kept["sealed"], id) or "")
        once_while_unchanged(request, Player, pk=caller(request).pk)
        return redirect(kept["then"])
    return _page(request, id)


def _page(request: HttpRequest, id: str) -> HttpResponse:
    shown = viewer(request) and next((each for each in unsaved(request) if each["id"] == id), None)
    if not shown:
        return redirect("profile")
    response = render(request, "pages/account/new_secret.html", shown)
    response["Content-Location"] = shown["url"]
    return response
