"""For forms that a newcomer can send with no account."""

from collections.abc import Callable
from typing import TypeVar

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest

from accounts import limits
from accounts.authentication import viewer
from accounts.models import Player
from accounts.services import players
from accounts.text import isolated
from common import request_transaction
from common.errors import Refusal, invalid
from common.http.ratelimit import address_of
from pages.forms import OwnNameForm

Done = TypeVar("Done")


def as_a_player(
    request: HttpRequest, act: Callable[[Player], Done], form: OwnNameForm | None = None
) -> Done:
    """A newcomer becomes a guest, and a guest takes the form's name, only if the act succeeds."""
    request_transaction.begin()
    with transaction.atomic():
        player = _named_by(form, request) if form else _named(None, request)
        done = act(player)
    if viewer(request) is None:
        auth.login(request, player)
    return done


def _named_by(form: OwnNameForm, request: HttpRequest) -> Player:
    """If the name is taken, a free one is put in its place."""
    name = form.cleaned_data[form.own_name]
    try:
        return _named(name or None, request)
    except Refusal as refusal:
        if "field" not in refusal.details:
            raise
        message = refusal.message
        if spare := refusal.details.get("suggestion"):
            form.data = {**request.POST.dict(), form.own_name: spare}
            message = f"“{isolated(name)}” is taken on this site. Will “{isolated(spare)}” do?"
        raise invalid(form.own_name, message) from None


def _named(name: str | None, request: HttpRequest) -> Player:
    if (player := viewer(request)) is None:
        limits.NEW_PLAYERS.spend(address_of(request))
        return players.create_player(name, bot=False)
    if name and not player.is_registered:
        limits.ACCOUNT_CHANGES.spend(player.id)
        players.rename(Player.objects.get(pk=player.pk), name)
    return player
