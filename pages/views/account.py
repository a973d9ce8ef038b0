"""The account forms. They work without JavaScript."""

from typing import Any

from django import forms as django_forms
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.views import RedirectURLMixin
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django.views.generic import FormView

from accounts import limits, passwords
from accounts.authentication import caller, viewer
from accounts.form_results import once_while_unchanged
from accounts.models import Player
from accounts.services import devices, players, registration
from accounts.text import isolated
from common import clock
from common.errors import Code, Refusal, invalid
from common.http.ratelimit import address_of
from games.models import Mode
from pages import forms
from pages.views import new_secrets
from pages.views.base import any_page


@method_decorator([any_page, never_cache], name="dispatch")
class AccountForm(RedirectURLMixin, FormView):  # type: ignore[type-arg]
    needs_player = False
    next_page = "profile"

    def submit(self, data: dict[str, str]) -> HttpResponse:
        raise NotImplementedError

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if self.needs_player and viewer(request) is None:
            return redirect("sign-in")
        return super().dispatch(request, *args, **kwargs)

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        return render(self.request, self.get_template_names(), context, **options)

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            response = self.submit(form.cleaned_data)
        except Refusal as refusal:
            field = refusal.details.get("field")
            form.add_error(field if field in form.fields else None, refusal.message)
            response = self.form_invalid(form)
            response.status_code = refusal.code.status
            for name, value in refusal.headers().items():
                response[name] = value
        passwords.remember_device(self.request, response)
        return response

    def show_code(self, code: str, news: str = "") -> HttpResponse:
        once_while_unchanged(self.request, Player, "recovery_digest", pk=caller(self.request).pk)
        return new_secrets.show(self.request, code, then=self.get_success_url(), news=news)

    def show_code_after_reset(self, code: str) -> HttpResponse:
        news = "Your other devices are signed out, and any API tokens of your own are revoked."
        if caller(self.request).bots.exists():
            news += " Your bots keep theirs: check them on your profile."
        return self.show_code(code, news)


class GuestMergingForm(AccountForm):
    """A form that merges a guest into an account, and warns which games become unranked."""

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        guest = viewer(self.request)
        if guest and not guest.is_registered:
            live = guest.attempts.filter(mode=Mode.DAILY, expires_at__gt=clock.now())
            names = {each.deal.rules.name for each in live.select_related("deal")}
            others = devices.others(guest, self.request.session.session_key)
            context |= {"guest": guest, "live_dailies": sorted(names), "guests_devices": others}
        return super().get_context_data(**context)


class Rename(AccountForm):
    template_name = "pages/account/rename.html"
    form_class = forms.NameForm
    needs_player = True

    def get_initial(self) -> dict[str, Any]:
        player = viewer(self.request)
        return {"name": player.name} if player else {}

    def submit(self, data: dict[str, str]) -> HttpResponse:
        player = caller(self.request)
        limits.ACCOUNT_CHANGES.spend(player.id)
        players.rename(player, data["name"])
        news = "Your name is changed."
        if player.is_registered:
            news = f"Your name is changed. From now on, sign in as “{isolated(player.name)}”."
        messages.success(self.request, news)
        return redirect("profile")


class Register(Rename):
    template_name = "pages/account/register.html"
    form_class = forms.RegisterForm
    needs_player = False

    def submit(self, data: dict[str, str]) -> HttpResponse:
        limits.NEW_PLAYERS.spend(address_of(self.request))
        player, code = registration.register(viewer(self.request), data["name"], data["password"])
        passwords.sign_in(self.request, player)
        return self.show_code(code)


class SignIn(GuestMergingForm):
    template_name = "pages/account/sign_in.html"
    form_class = forms.SignInForm

    def submit(self, data: dict[str, str]) -> HttpResponse:
        account = passwords.check_password(self.request, data["name"], data["password"])
        passwords.sign_in(self.request, account)
        return redirect(self.get_success_url())


class StaffSignIn(GuestMergingForm):
    template_name = "pages/account/staff_sign_in.html"
    form_class = forms.StaffSignInForm
    next_page = "admin:index"

    def submit(self, data: dict[str, str]) -> HttpResponse:
        account = passwords.check_password(self.request, data["username"], data["password"])
        if not account.is_staff:
            raise invalid("username", "This account may not use the admin.")
        passwords.sign_in(self.request, account)
        return redirect(self.get_success_url())


class Recover(GuestMergingForm):
    template_name = "pages/account/recover.html"
    form_class = forms.RecoverForm

    def submit(self, data: dict[str, str]) -> HttpResponse:
        # A code is too long to guess, so it has no limit by name that a stranger could use up.
        limits.RECOVERIES.spend(address_of(self.request))
        player, code = registration.recover(data["name"], data["code"], data["password"])
        passwords.sign_in(self.request, player)
        return self.show_code_after_reset(code)


class ChangePassword(AccountForm):
    template_name = "pages/account/password.html"
    form_class = forms.ChangePasswordForm
    needs_player = True

    def submit(self, data: dict[str, str]) -> HttpResponse:
        player = caller(self.request)
        passwords.confirm_password(self.request, player, data["current"])
        code = registration.set_password(player, data["password"])
        auth.update_session_auth_hash(self.request, player)
        return self.show_code_after_reset(code)


class Delete(AccountForm):
    template_name = "pages/account/delete.html"
    needs_player = True

    def get_form_class(self) -> type[django_forms.Form]:
        has_password = caller(self.request).is_registered
        return forms.CurrentPasswordForm if has_password else django_forms.Form

    def submit(self, data: dict[str, str]) -> HttpResponse:
        player = caller(self.request)
        player_id = player.id
        if self.request.POST.get("player", player_id) != player_id:
            stale = "That page was for another player, so nothing was deleted."
            raise Refusal(Code.INVALID_REQUEST, stale)
        if player.is_registered:
            passwords.confirm_password(self.request, player, data["current"])
        players.delete(player)
        once_while_unchanged(self.request, Player, pk=player_id, deleted_at__isnull=True)
        auth.logout(self.request)
        messages.success(self.request, "Your name, games and results are deleted.")
        return redirect_signed_out()


@require_POST
def set_visibility(request: HttpRequest) -> HttpResponse:
    if (player := viewer(request)) is None:
        return redirect("sign-in")
    players.set_private(player, request.POST.get("private") != "no")
    return redirect(reverse("profile", fragment="visibility"))


def redirect_signed_out() -> HttpResponse:
    """Redirects to a page that needs no sign-in."""
    return redirect("sign-in" if settings.INVITATION_ONLY else "home")
