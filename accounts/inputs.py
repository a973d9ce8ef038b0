"""What clients may say about players and tokens."""

from rest_framework import serializers

from common.http.inputs import Input


class NewBot(Input):
    name = serializers.CharField(
        default=None, allow_null=True, help_text="Up to 32 characters. By default one is made up."
    )


class NewPlayer(NewBot):
    bot = serializers.BooleanField(default=True, help_text="False for a person's own client.")


class NewName(Input):
    name = serializers.CharField(help_text="Up to 32 characters, and unlike any other player's.")


class Visibility(Input):
    private = serializers.BooleanField(help_text="True shows others only your name.")


class NewToken(Input):
    name = serializers.CharField(default="", allow_blank=True, help_text="Up to 32 characters.")
    player = serializers.CharField(default=None, allow_null=True, help_text="One of your bots.")


class TokenName(Input):
    name = serializers.CharField(allow_blank=True, help_text="Up to 32 characters.")
