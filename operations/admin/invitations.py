from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import Invitation
from operations.admin.base import Moderated


@admin.register(Invitation)
class InvitationAdmin(Moderated):
    fields = ("note", "uses_left", "expires_at")
    list_display = ("__str__", "note", "uses_left", "expires_at", "link")
    ordering = ("-pk",)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(settings.INVITATION_ONLY)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    @admin.display(description="Link to send")
    def link(self, invitation: Invitation) -> str:
        address = settings.SITE_URL + reverse("welcome", args=[invitation.code])
        return format_html('<a href="{0}">{0}</a>', address)
