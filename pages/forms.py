from typing import Any

from django import forms

from games.offer import offered
from reports.models import MAX_NOTE_LENGTH


def _name_field() -> forms.CharField:
    attributes = {
        "autocomplete": "username",
        "autocapitalize": "none",
        "autocorrect": "off",
        "dir": "auto",
    }
    return forms.CharField(label="Name", widget=forms.TextInput(attributes))


def _password_field(autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(widget=widget, strip=False, max_length=256, **options)


def _new_password_field(label: str) -> forms.CharField:
    return _password_field("new-password", label=label, help_text="At least 8 characters.")


class NameForm(forms.Form):
    name = _name_field()


class RegisterForm(NameForm):
    password = _new_password_field("Password")


class SignInForm(NameForm):
    password = _password_field("current-password")


class StaffSignInForm(forms.Form):
    """With the field names of Django's own."""

    username = _name_field()
    password = _password_field("current-password")


class RecoverForm(NameForm):
    code = forms.CharField(label="Recovery code", widget=forms.TextInput({"autocomplete": "off"}))
    password = _new_password_field("New password")


class CurrentPasswordForm(forms.Form):
    current = _password_field("current-password", label="Current password")


class ChangePasswordForm(CurrentPasswordForm):
    password = _new_password_field("New password")


class LinkCodeForm(forms.Form):
    code = forms.CharField(
        max_length=300,  # room for the whole link
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocapitalize": "characters",
                "autocorrect": "off",
                "spellcheck": "false",
                "enterkeyhint": "go",
            }
        ),
    )


class ApprovalForm(forms.Form):
    number = forms.IntegerField(
        label="The number on your new device",
        error_messages={"invalid": "Type the two digits that your new device shows."},
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "numeric", "autofocus": True}),
    )


class StaffApprovalForm(ApprovalForm):
    current = _password_field("current-password", label="Your password")


class NewClubForm(forms.Form):
    name = forms.CharField(
        label="Club name", widget=forms.TextInput({"autocomplete": "off", "dir": "auto"})
    )


def _club_games() -> list[tuple[str, str]]:
    return [("", "The site's featured game"), *((s, game.name) for s, game in offered().items())]


class ClubSettingsForm(NewClubForm):
    game = forms.TypedChoiceField(
        label="The club's game",
        choices=_club_games,
        required=False,
        empty_value=None,
        help_text="Its daily comes first on every member's home page.",
    )
    approval = forms.BooleanField(label="An admin must approve new members", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # So that `changed_data` is what this admin edited, whatever another has saved since.
        for name, field in self.fields.items():
            field.show_hidden_initial = not self.data or self.add_initial_prefix(name) in self.data


class _SecretInput(forms.TextInput):
    """Never filled in again. A password field would make browsers offer to save it."""

    def format_value(self, value: Any) -> None:
        return None


class WebhookForm(forms.Form):
    address = forms.CharField(
        label="Webhook address",
        help_text="It is stored encrypted, and is never shown again.",
        widget=_SecretInput({"autocomplete": "off", "inputmode": "url", "spellcheck": "false"}),
    )


class OwnNameForm(forms.Form):
    """Asks a guest for a name, in the field that `own_name` names. See parts/own_name.html."""

    own_name: str


class JoinForm(OwnNameForm):
    own_name = "name"
    name = forms.CharField(required=False)


class CreateClubForm(OwnNameForm, NewClubForm):
    own_name = "player_name"
    player_name = forms.CharField(required=False)


class ReportForm(forms.Form):
    about = forms.CharField(error_messages={"required": "Choose what to report."})
    note = forms.CharField(
        label="What should the host know? (optional)",
        required=False,
        max_length=MAX_NOTE_LENGTH,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
    )
