"""A player's devices, and signing them out."""

from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.authentication import viewer
from accounts.form_results import once_while_unchanged
from accounts.models import Device
from accounts.services import devices, tokens
from pages.views.account import redirect_signed_out
from pages.views.base import any_page, page, private


@private
@page
def index(request: HttpRequest) -> HttpResponse:
    if (player := viewer(request)) is None:
        return redirect(reverse("sign-in", query={"next": request.path}))
    this = devices.note_use(request, player)
    context = {
        "this": this,
        "others": devices.others(player, this.session_id),
        "has_tokens": tokens.managed_by(player).exists(),
    }
    return render(request, "pages/account/devices.html", context)


@require_POST
@any_page
def sign_out_others(request: HttpRequest) -> HttpResponse:
    if player := viewer(request):
        ids = request.POST.getlist("device")
        if count := devices.sign_out_others(player, request.session.session_key, ids):
            once_while_unchanged(request, Device, player=player.pk)
            news = ngettext("The device is signed out.", "The devices are signed out.", count)
            messages.success(request, news)
        else:
            messages.info(request, "That device was signed out already.")
    return redirect("devices")


@require_POST
@private
@any_page
def sign_out(request: HttpRequest) -> HttpResponse:
    """A guest has no password to come back with, so they are warned first."""
    player, key = viewer(request), request.session.session_key
    with transaction.atomic():
        if player and not player.is_registered:
            devices.lock(player, key)
            others = devices.others(player, key)
            # The warning is shown again if it was for another guest, or is out of date.
            warning = f"{player.id} {len(others)}"
            if request.POST.get("warning") != warning:
                context = {"others": others, "warning": warning}
                return render(request, "pages/account/sign_out.html", context)
        auth.logout(request)
    messages.success(request, "You are signed out.")
    return redirect_signed_out()
