"""What clients may say about an attempt. There is no field for a board, a time or a score."""

from typing import Any

from rest_framework import serializers

from common.paging import PageQuery
from common.payloads import Input
from games.engine.dealing import BadSeed, clean_seed
from games.engine.variants import GAMES
from games.models import League


class GameField(serializers.ChoiceField):
    def __init__(self) -> None:
        problem = f"The games are {' and '.join(GAMES)}."
        super().__init__(list(GAMES), error_messages={"invalid_choice": problem})


class SeedField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if type(data) is not str and (type(data) is not int or data < 0):
            raise serializers.ValidationError("a seed is text, or a whole number from 0 up")
        try:
            return clean_seed(data)
        except BadSeed as error:
            raise serializers.ValidationError(str(error)) from None


class ActionField(serializers.CharField):
    def run_validation(self, data: Any = None) -> str:
        """Any text is passed on, for the notation's reader to say what is wrong with it."""
        if not isinstance(data, str):
            raise serializers.ValidationError('A move is text, such as "7H-5".')
        return data


class NewAttempt(Input):
    game = GameField()
    daily = serializers.CharField(default=None, allow_null=True)
    seed = SeedField(default=None, allow_null=True)


class Batch(Input):
    version = serializers.IntegerField(min_value=0)
    moves = serializers.ListField(child=ActionField(), allow_empty=False)


class LeagueQuery(PageQuery):
    league = serializers.ChoiceField(
        list(League),
        default=League.HUMANS,
        error_messages={"invalid_choice": "Use humans or bots."},
    )
