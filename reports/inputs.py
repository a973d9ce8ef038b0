"""Request bodies and queries of the reports API."""

from rest_framework import serializers

from common.http.inputs import Input, Query
from common.ids import ID_PATTERN
from games.inputs import GameField
from reports.models import MAX_NOTE_LENGTH


def _id_field(about: str) -> serializers.RegexField:
    return serializers.RegexField(
        f"^{ID_PATTERN}$",
        required=False,
        help_text=about,
        error_messages={"invalid": "Send an id."},
    )


class _Target(Input):
    player = _id_field("Reports their name, or with `game` and `date` their win of that daily.")
    game = GameField(required=False)
    date = serializers.RegexField(
        r"^(today|\d{4}-\d\d-\d\d)$",
        required=False,
        help_text="A daily's date, or `today`.",
        error_messages={"invalid": "Write it like 2026-12-25."},
    )
    by = serializers.ChoiceField(
        ("time", "moves"),
        required=False,
        help_text="That daily's leaderboard. Needed if they have a different game on each.",
        error_messages={"invalid_choice": "Choose time or moves."},
    )
    result = _id_field("Reports that win of a daily, by the id in its shared link.")
    club = _id_field("Reports its name.")
    tournament = _id_field("Reports its name.")
    replay = _id_field("Reports that game of a daily, a race or a tournament.")
    race = _id_field("Reports its result.")


class TargetQuery(Query, _Target):
    pass


class NewReport(_Target):
    note = serializers.CharField(
        default="", allow_blank=True, max_length=MAX_NOTE_LENGTH, help_text="For the site's host."
    )
