"""Where a club's admins connect its chat."""

from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from accounts.form_results import once_while_unchanged
from chat import schedule
from chat.models import Webhook
from chat.selectors import connection_of
from chat.services import webhooks
from clubs import limits
from clubs.models import Membership
from clubs.selectors import admin_of
from common import clock, request_transaction
from common.errors import Code, Refusal, invalid
from common.http.origins import site_of
from pages import forms
from pages.views.base import any_page, form_page, posted, private
from pages.views.clubs.base import own_membership


def summary(club_id: str) -> dict[str, Any]:
    """The context of chat_summary.html."""
    return {"has_chat": True, "chat": connection_of(club_id, clock.now())} if settings.CHAT else {}


@sensitive_post_parameters("address")
@private
@require_http_methods(["GET", "HEAD", "POST"])
@any_page
def chat(request: HttpRequest, id: str) -> HttpResponse:
    own = _admin(request, id)

    def submit(data: dict[str, Any]) -> HttpResponse:
        request_transaction.begin()
        webhooks.connect(own.player, id, data["address"], site_of(request))
        once_while_unchanged(request, Webhook, "test_asked_at", club=id)
        return redirect("club-chat", id=id)

    context = {"own": own, "morning": schedule.MORNING, **summary(id)}
    form = forms.WebhookForm(posted(request))
    return form_page(request, "pages/clubs/chat.html", context, form, submit)


@private
@require_POST
@any_page
def change(request: HttpRequest, id: str) -> HttpResponse:
    admin = _admin(request, id).player
    try:
        limits.CHANGES.spend(admin.id)
        match request.POST.get("do"):
            case "test":
                request_transaction.begin()
                webhooks.send_test(admin, id)
            case "morning-on":
                webhooks.set_morning_note(admin, id, _browsers_zone(request))
            case "morning-off":
                webhooks.set_morning_note(admin, id, "")
            case "disconnect":
                webhooks.disconnect(admin, id)
                messages.success(request, _("The chat is disconnected."))
            case _:
                raise invalid("do", _("That is not something that can be done here."))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    else:
        once_while_unchanged(request, Webhook, "test_asked_at", "morning_zone", club=id)
    return redirect("club-chat", id=id)


def _admin(request: HttpRequest, club_id: str) -> Membership:
    own = own_membership(request, club_id)
    if not settings.CHAT:
        raise Refusal(Code.NOT_FOUND, _("This site's host has switched off posts to chats."))
    return admin_of(own.player, club_id)


def _browsers_zone(request: HttpRequest) -> str:
    zone = request.POST.get("time_zone", "")
    return zone if zone in available_timezones() else settings.DAY_ZONE.key
