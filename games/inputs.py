"""What clients may say about an attempt. There is no field for a board, a time or a score."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.http.inputs import Input, Query
from common.http.paging import PageQuery
from faceup_engine.dealing import BadSeed, clean_seed
from faceup_engine.variants import GAMES
from faceup_solver.verdict import LEVELS
from games import offer
from games.models import League


class GameField(serializers.ChoiceField):
    def __init__(self, *, required: bool = True, **options: Any) -> None:
        problems = {"invalid_choice": offer.choices()}
        super().__init__(list(GAMES), required=required, error_messages=problems, **options)


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "integer", "minimum": 0}]})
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


class LayoutField(serializers.CharField):
    def run_validation(self, data: Any = serializers.empty) -> str | None:
        """Any text is passed on, for the layout's reader to name the line that is wrong."""
        if data is None or data is serializers.empty:
            return None
        if not isinstance(data, str):
            raise serializers.ValidationError("send board text, or a board's JSON, as a string")
        return data


class LevelField(serializers.IntegerField):
    def __init__(self, about: str = "A random winnable deal of this level.") -> None:
        super().__init__(
            min_value=LEVELS[0],
            max_value=LEVELS[-1],
            default=None,
            allow_null=True,
            help_text=about,
        )


class NewAttempt(Input):
    game = GameField()
    daily = serializers.CharField(default=None, allow_null=True, help_text="`today`, or a date.")
    seed = SeedField(default=None, allow_null=True, help_text="1 to 64 of a-z, 0-9 and hyphens.")
    layout = LayoutField(
        default=None, allow_null=True, help_text="A deal or a position, as board text or JSON."
    )
    difficulty = LevelField()


class Branch(Input):
    version = serializers.IntegerField(
        min_value=0,
        default=None,
        allow_null=True,
        help_text="Take the line as it stood after this many actions.",
    )
    moves = serializers.IntegerField(
        min_value=0, default=None, allow_null=True, help_text="Keep only this many of its moves."
    )


class PauseRequest(Input):
    version = serializers.IntegerField(
        min_value=0,
        default=None,
        allow_null=True,
        help_text="Pause only if the attempt is still at this version.",
    )


class ResumeRequest(Input):
    paused_ms = serializers.IntegerField(
        min_value=0,
        default=None,
        allow_null=True,
        help_text="The attempt's `paused_ms` when play went on. It can only shorten the pause.",
    )


class LayoutQuery(Query):
    format = serializers.ChoiceField(
        ["text", "solvitaire"],
        default="text",
        error_messages={"invalid_choice": "Use text or solvitaire."},
    )


class Batch(Input):
    version = serializers.IntegerField(min_value=0, help_text="The attempt's, before these moves.")
    moves = serializers.ListField(
        child=ActionField(),
        allow_empty=False,
        help_text="Up to 1,000, such as `7H-5`, `7H-C2`, `AS-F`, `draw`, `undo` and `restart`.",
    )

    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        """A serializer costs more than the move does, so it runs only if a quick check fails."""
        match data:
            case {"version": int(version), "moves": [str(), *_] as moves} if len(data) == 2:
                is_version = type(version) is int and version >= 0
                if is_version and all(type(move) is str for move in moves):
                    return dict(data)
        return super().read(data)


class LeagueChoice(Query):
    league = serializers.ChoiceField(
        list(map(str, League)),
        default=League.HUMANS.value,
        error_messages={"invalid_choice": "Use humans or bots."},
    )


class LeagueQuery(LeagueChoice, PageQuery):
    pass
