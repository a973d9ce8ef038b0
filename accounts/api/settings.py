from typing import Any, get_args, get_type_hints

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts import limits
from accounts.authentication import caller
from accounts.preferences import PreferencesJson, SettingsJson, preferences_json
from accounts.services import preferences
from common.errors import Code
from common.http.inputs import Input
from common.http.replies import Ok
from common.http.schema import operation


def _field_for(kind: object) -> Any:
    if kind is bool:
        return serializers.BooleanField(required=False)
    *others, last = choices = get_args(kind)
    advice = f"Use {', '.join(others)} or {last}."
    return serializers.ChoiceField(
        choices, required=False, error_messages={"invalid_choice": advice}
    )


class SettingChanges(Input):
    def get_fields(self) -> dict[str, Any]:
        return {name: _field_for(kind) for name, kind in get_type_hints(SettingsJson).items()}


class Settings(APIView):
    @operation("getSettings", "Get your settings for the table")
    def get(self, request: Request) -> Ok[PreferencesJson]:
        return Ok(preferences_json(caller(request)))

    @operation(
        "changeSettings",
        "Change some of your settings",
        [Code.RATE_LIMITED],
        body=SettingChanges,
        example_bodies={"A calm table": {"hide_clock": True, "felt": "blue"}},
    )
    def patch(self, request: Request) -> Ok[PreferencesJson]:
        """Those that you leave out stay as they are. It is safe to repeat."""
        limits.SETTING_CHANGES.spend(caller(request).id)
        changed = preferences.change(caller(request), SettingChanges.read(request.data))
        return Ok(preferences_json(changed))
