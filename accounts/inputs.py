"""What clients may say about players and tokens."""

from rest_framework import serializers

from protocol.inputs import Input


class NewBot(Input):
    name = serializers.CharField(
        default=None, allow_null=True, help_text="Up to 32 characters. By default one is made up."
    )


class NewPlayer(NewBot):
    bot = serializers.BooleanField(default=True, help_text="False for a person's own client.")


class NewName(Input):
    name = serializers.CharField(
        required=False, help_text="Up to 32 characters, and unlike any other player's."
    )
    private = serializers.BooleanField(
        required=False, help_text="True shows others only your name on your profile."
    )


class NewToken(Input):
    name = serializers.CharField(default="", allow_blank=True, help_text="Up to 32 characters.")
    player = serializers.CharField(default=None, allow_null=True, help_text="One of your bots.")


class TokenName(Input):
    name = serializers.CharField(allow_blank=True, help_text="Up to 32 characters.")
