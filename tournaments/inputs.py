"""Request bodies and queries of the tournaments API."""

from datetime import datetime
from enum import StrEnum
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.http.inputs import Input
from common.http.paging import PageQuery
from common.ids import ID_PATTERN
from games.inputs import GameField, LevelField
from games.models import League
from leaderboards.scoring import Metric
from tournaments import limits
from tournaments.models import MAX_DEALS, Every, Repeat

_LONGEST_S = 31 * 24 * 3600
_time_zones = cache(available_timezones)


@extend_schema_field({"type": "string"})
class _StartField(serializers.CharField):
    def to_internal_value(self, data: Any) -> Any:
        try:
            moment = datetime.fromisoformat(data)
        except (TypeError, ValueError):
            raise serializers.ValidationError("Write it like 2026-12-25T19:00:00Z.") from None
        return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


def _require_time_zone(name: str) -> None:
    if name not in _time_zones():
        raise serializers.ValidationError("Name a time zone, such as Europe/London.")


def _one_of(choices: type[StrEnum], **options: Any) -> serializers.ChoiceField:
    problem = f"Use {' or '.join(choices)}."
    return serializers.ChoiceField(
        [choice.value for choice in choices], error_messages={"invalid_choice": problem}, **options
    )


def _club_field(about: str) -> serializers.RegexField:
    return serializers.RegexField(
        f"^{ID_PATTERN}$",
        default=None,
        allow_null=True,
        help_text=about,
        error_messages={"invalid": "Send a club's id."},
    )


class _SharedTerms(Input):
    name = serializers.CharField(help_text="Up to 32 characters.")
    starts_at = _StartField(
        default=None,
        allow_null=True,
        help_text="ISO 8601, within a year; null is now. With no offset, it is in `time_zone`.",
    )
    by = _one_of(Metric, default=Metric.TIME.value)
    time_zone = serializers.CharField(
        default=None,
        allow_null=True,
        validators=[_require_time_zone],
        help_text="Such as Europe/London. A repeating one keeps its time of day there, or in UTC.",
    )


class _Terms(_SharedTerms):
    game = GameField()
    deals = serializers.IntegerField(min_value=1, max_value=MAX_DEALS)
    duration_s = serializers.IntegerField(min_value=60, max_value=_LONGEST_S)
    difficulty = LevelField("Of every deal, from 1 to 5.")
    repeat = _one_of(
        Repeat, default=None, allow_null=True, help_text="In a club: makes a season with no end."
    )


class NewSeason(_SharedTerms):
    games = serializers.ListField(
        child=GameField(), min_length=1, max_length=limits.MOST_ROUNDS, help_text="Played in turn."
    )
    every = _one_of(Every, help_text="A weekday is Monday to Friday, in `time_zone`.")
    rounds = serializers.IntegerField(min_value=1, max_value=limits.MOST_ROUNDS)
    counted = serializers.IntegerField(
        min_value=1,
        default=None,
        allow_null=True,
        help_text="How many of a member's best rounds are added up. By default, all.",
    )
    deals = serializers.IntegerField(
        min_value=1, max_value=limits.MOST_DEALS_PER_ROUND, default=1, help_text="In each round."
    )
    duration_s = serializers.IntegerField(
        min_value=60,
        max_value=_LONGEST_S,
        default=None,
        allow_null=True,
        help_text="Of each round. By default, it lasts until the next.",
    )
    league = _one_of(League, default=None, allow_null=True, help_text="By default, your own.")


class Entering(Input):
    player_name = serializers.CharField(
        default=None, allow_null=True, help_text="A new name for you, taken only if this succeeds."
    )


class NewTournament(_Terms, Entering):
    league = _one_of(League, default=None, allow_null=True, help_text="By default, your own.")
    club = _club_field("One of your clubs. With none, it is open to whoever has its link.")
    new_club = serializers.CharField(
        default=None, allow_null=True, help_text="In place of `club`: the name of one to create."
    )
    new_club_approval = serializers.BooleanField(
        default=True, help_text="Whether that club's admins admit each one who asks to join."
    )
    join = serializers.BooleanField(default=False, help_text="Whether you enter it too.")


class TournamentChanges(_Terms):
    def get_fields(self) -> dict[str, Any]:
        """What is left out stays as it is."""
        fields = super().get_fields()
        for field in fields.values():
            field.required, field.default = False, serializers.empty
        return fields


class Cancellation(Input):
    series = serializers.BooleanField(
        default=False, help_text="For a repeating one: whether those after it go too."
    )


class TournamentsQuery(PageQuery):
    league = _one_of(League, default=None, help_text="Of the listed ones. By default, your own.")
    club = _club_field("Only this club's.")
