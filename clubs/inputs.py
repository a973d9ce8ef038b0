"""Request bodies of the clubs API."""

from rest_framework import serializers

from clubs.models import MEMBER_ROLES
from common.http.inputs import Input
from games.inputs import GameField

_NAME = "Up to 32 characters."
_APPROVAL = "Whether an admin admits each one who asks to join."


class NewClub(Input):
    name = serializers.CharField(help_text=_NAME)
    approval = serializers.BooleanField(default=True, help_text=_APPROVAL)


class ClubChanges(Input):
    name = serializers.CharField(required=False, help_text=_NAME)
    approval = serializers.BooleanField(
        required=False, help_text=f"{_APPROVAL} Turning it off admits those who wait."
    )
    game = GameField(
        required=False,
        allow_null=True,
        help_text="Its daily leads for the members. Null follows the site's featured game.",
    )


class ClubCode(Input):
    code = serializers.CharField(help_text="The code, or the whole link.")


class NewRole(Input):
    role = serializers.ChoiceField(
        list(map(str, MEMBER_ROLES)),
        error_messages={"invalid_choice": "Use member, admin or owner."},
    )
