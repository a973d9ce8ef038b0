from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator

from accounts import limits
from accounts.names import name_key
from common.errors import Refusal
from common.ratelimit import address_of
from pages.views.base import error_page


class ModerationSite(AdminSite):
    site_header = site_title = "FaceUp admin"
    index_title = "Moderation"

    @method_decorator(login_not_required)
    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        """Spends the same tries as the site's own form, so a second door gives no more."""
        if request.method == "POST":
            try:
                limits.SIGN_INS_BY_ADDRESS.spend(address_of(request))
                limits.SIGN_INS_BY_NAME.spend(name_key(request.POST.get("username", "")))
            except Refusal as refusal:
                return error_page(refusal)
        return super().login(request, extra_context)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """The site's form is rate limited, and renews the recovery code."""
        return redirect("password")
