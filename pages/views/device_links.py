"""The pages of both devices, while one signs the other in. See accounts.services.device_links.

A code is never in an address that reaches a server, so no log and no link preview sees it.
"""

from functools import cached_property
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_POST

from accounts import limits, link_codes, passwords
from accounts.authentication import caller, viewer
from accounts.device_names import device_name
from accounts.form_results import once_while_unchanged
from accounts.models import DeviceLink, LinkStage, Player
from accounts.services import device_links, devices
from accounts.text import isolated
from common import request_transaction
from common.errors import Code, Refusal
from common.http.network import is_this_machine
from common.http.origins import site_of
from common.http.ratelimit import address_of
from pages import forms
from pages.qr import qr_code
from pages.views.account import AccountForm, GuestMergingForm
from pages.views.base import any_page, private

# In the new device's session: the id of the link that it has asked by.
ASKED_LINK = "device_link"


@require_POST
@any_page
def start(request: HttpRequest) -> HttpResponse:
    if (player := viewer(request)) is None:
        return redirect("devices")
    limits.LINK_CODES.spend(player.id)
    link = device_links.start(devices.note_use(request, player))
    once_while_unchanged(request, DeviceLink, "stage", "expires_at", pk=link.pk)
    return redirect("show-link", id=link.pk)


@require_POST
@any_page
def cancel(request: HttpRequest, id: str) -> HttpResponse:
    if device_links.withdraw(id, request.session.session_key):
        once_while_unchanged(request, DeviceLink, pk=id)
        messages.success(request, "The code no longer works, and nobody was signed in with it.")
    else:
        messages.warning(request, "That code was already used or withdrawn. Check your devices.")
    return redirect("devices")


@method_decorator(private, name="dispatch")
class LinkPage(AccountForm):
    """Shows how far a link has come. Its script asks, with `?stage=`, whether that has changed."""

    def find_link(self) -> DeviceLink | None:
        raise NotImplementedError

    @cached_property
    def link(self) -> DeviceLink | None:
        return self.find_link()

    def open_link(self) -> DeviceLink:
        if self.link is None:
            raise Refusal(Code.NOT_FOUND, "This code has run out, or was withdrawn.")
        return self.link

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "stage" not in request.GET:
            return super().get(request, *args, **kwargs)
        is_same = self.link is not None and self.link.stage == request.GET["stage"]
        return HttpResponse(status=HTTPStatus.NO_CONTENT if is_same else HTTPStatus.RESET_CONTENT)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(link=self.link, **context)


class Show(LinkPage):
    """On the device that is signed in: the code, and then the approval."""

    template_name = "pages/account/link_show.html"
    needs_player = True

    def find_link(self) -> DeviceLink | None:
        own = device_links.open_links().filter(shown_on__session=self.request.session.session_key)
        return own.filter(pk=self.kwargs["id"]).first()

    def get_form_class(self) -> type[forms.ApprovalForm]:
        # The admin can change everyone's data, so an unlocked screen must not be enough.
        return forms.StaffApprovalForm if caller(self.request).is_staff else forms.ApprovalForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        if self.link and self.link.stage == LinkStage.SHOWN:
            address = site_of(self.request) + reverse("link")
            context |= {"address": address, "code": link_codes.as_shown(self.link.code)}
            if not is_this_machine(urlsplit(address).hostname or ""):
                context["qr"] = qr_code(f"{address}#{self.link.code}")
        return super().get_context_data(lasts=device_links.EACH_STEP_LASTS, **context)

    def submit(self, data: dict[str, str]) -> HttpResponse:
        link, player = self.open_link(), caller(self.request)
        if player.is_staff:
            passwords.confirm_password(self.request, player, data["current"])
        limits.LINK_NUMBERS.spend(link.pk)
        device_links.approve(link, int(data["number"]))
        once_while_unchanged(self.request, DeviceLink, pk=link.pk)
        return redirect("show-link", id=link.pk)


@method_decorator(private, name="dispatch")
class Ask(AccountForm):
    """On the new device: takes the code."""

    template_name = "pages/account/link_ask.html"
    form_class = forms.LinkCodeForm
    next_page = "home"

    def submit(self, data: dict[str, str]) -> HttpResponse:
        request = self.request
        limits.LINK_GUESSES.spend(address_of(request))
        link = device_links.with_code(data["code"])
        if (player := link.shown_on.player) == viewer(request):
            messages.info(request, f"You are already signed in as “{isolated(player.name)}”.")
            return redirect(self.get_success_url())
        if request.session.get(ASKED_LINK) != link.pk:
            request_transaction.begin()
            device_links.ask(link, device_name(request.headers.get("User-Agent", "")))
            request.session[ASKED_LINK] = link.pk
        once_while_unchanged(request, DeviceLink, pk=link.pk)
        then = self.get_redirect_url()
        return redirect(reverse("link-wait", query={"next": then} if then else None))


class Wait(LinkPage, GuestMergingForm):
    """On the new device: the number, and once that is approved, the sign-in."""

    template_name = "pages/account/link_wait.html"
    form_class = Form
    next_page = "home"

    def find_link(self) -> DeviceLink | None:
        return device_links.open_links().filter(pk=self.request.session.get(ASKED_LINK)).first()

    def submit(self, data: dict[str, str]) -> HttpResponse:
        request, link, current = self.request, self.open_link(), viewer(self.request)
        # What is merged or signed out, and for whom, must be what the page said.
        said = request.POST.get("link"), request.POST.get("player")
        if said != (link.pk, current.id if current else ""):
            raise Refusal(Code.INVALID_REQUEST, "That page was out of date. Read this one first.")
        device_links.use(link)
        passwords.sign_in(request, player := link.shown_on.player)
        once_while_unchanged(request, Player, pk=player.pk)
        messages.success(request, f"You are signed in as “{isolated(player.name)}”.")
        return redirect(self.get_success_url())
