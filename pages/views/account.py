"""The account forms. They work without JavaScript."""

from typing import Any

from django import forms as django_forms
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django.views.generic import FormView

from accounts import limits
from accounts.authentication import caller, viewer
from accounts.models import Player
from accounts.names import name_key
from accounts.services import players, registration
from common.errors import Refusal, invalid
from common.ratelimit import address_of
from pages import forms
from pages.views.base import any_page


@method_decorator([any_page, never_cache], name="dispatch")
class AccountForm(FormView):  # type: ignore[type-arg]
    needs_player = False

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
            return self.submit(form.cleaned_data)
        except Refusal as refusal:
            field = refusal.details.get("field")
            form.add_error(field if field in form.fields else None, refusal.message)
            response = self.form_invalid(form)
            response.status_code = refusal.code.status
            for name, value in refusal.headers().items():
                response[name] = value
            return response

    def count_try(self, name: str) -> None:
        limits.SIGN_INS_BY_ADDRESS.spend(address_of(self.request))
        limits.SIGN_INS_BY_NAME.spend(name_key(name))

    def confirm(self, player: Player, password: str) -> None:
        self.count_try(player.name)
        if not player.check_password(password):
            raise invalid("current", "That is not your password.")

    def enter(self, account: Player) -> None:
        present = viewer(self.request)
        if present and present != account and not present.is_registered:
            registration.absorb_guest(present, account)
        auth.login(self.request, account)

    def show_code(self, code: str) -> HttpResponse:
        return render(self.request, "pages/account/code.html", {"code": code})


class Rename(AccountForm):
    template_name = "pages/account/rename.html"
    form_class = forms.NameForm
    needs_player = True

    def get_initial(self) -> dict[str, Any]:
        player = viewer(self.request)
        return {"name": player.name} if player else {}

    def submit(self, data: dict[str, str]) -> HttpResponse:
        players.rename(caller(self.request), data["name"])
        messages.success(self.request, "Your name is changed.")
        return redirect("profile")


class Register(Rename):
    template_name = "pages/account/register.html"
    form_class = forms.RegisterForm
    needs_player = False

    def submit(self, data: dict[str, str]) -> HttpResponse:
        limits.NEW_PLAYERS.spend(address_of(self.request))
        player, code = registration.register(viewer(self.request), data["name"], data["password"])
        self.enter(player)
        return self.show_code(code)


class SignIn(AccountForm):
    template_name = "pages/account/sign_in.html"
    form_class = forms.SignInForm

    def submit(self, data: dict[str, str]) -> HttpResponse:
        self.count_try(data["name"])
        self.enter(registration.check_password(data["name"], data["password"]))
        return redirect("profile")


class Recover(AccountForm):
    template_name = "pages/account/recover.html"
    form_class = forms.RecoverForm

    def submit(self, data: dict[str, str]) -> HttpResponse:
        self.count_try(data["name"])
        player, code = registration.recover(data["name"], data["code"], data["password"])
        self.enter(player)
        return self.show_code(code)


class ChangePassword(AccountForm):
    template_name = "pages/account/password.html"
    form_class = forms.ChangePasswordForm
    needs_player = True

    def submit(self, data: dict[str, str]) -> HttpResponse:
        player = caller(self.request)
        self.confirm(player, data["current"])
        code = registration.set_password(player, data["password"])
        auth.update_session_auth_hash(self.request, player)
        return self.show_code(code)


class Delete(AccountForm):
    template_name = "pages/account/delete.html"
    needs_player = True

    def get_form_class(self) -> type[django_forms.Form]:
        has_password = caller(self.request).is_registered
        return forms.CurrentPasswordForm if has_password else django_forms.Form

    def submit(self, data: dict[str, str]) -> HttpResponse:
        player = caller(self.request)
        if player.is_registered:
            self.confirm(player, data["current"])
        players.delete(player)
        auth.logout(self.request)
        messages.success(self.request, "Your name, games and results are deleted.")
        return redirect("home")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("home")
