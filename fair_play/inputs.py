"""Request bodies and queries of the fair play API, and of its pages."""

import datetime

from rest_framework import serializers

from common.http.inputs import Input
from common.http.paging import PageQuery
from fair_play.queues import Show
from games import calendar

COUNTS = {"count": True, "hold": False, "undo": None}
_FIRST_YEAR = 2000


class WinsQuery(PageQuery):
    show = serializers.ChoiceField(
        [*map(str, Show)],
        default=str(Show.QUEUE),
        help_text="`queue` has appeals, then held wins, then noted ones.",
        error_messages={"invalid_choice": "Choose queue, decided or all."},
    )
    player = serializers.CharField(
        default="", allow_blank=True, max_length=64, help_text="With `all`: a name or an id."
    )
    date = serializers.CharField(
        default="",
        allow_blank=True,  # as the page's form sends it
        trim_whitespace=False,
        help_text="With `all`: the day of the win, as the site's dailies count days.",
    )

    def validate_date(self, text: str) -> datetime.date | None:
        if not text:
            return None
        today = calendar.today()
        if (day := calendar.parse_day(text, today)) is None:
            raise serializers.ValidationError(calendar.DAY_FORMS)
        if day > today or day.year < _FIRST_YEAR:
            raise serializers.ValidationError("Nothing has been won on that day.")
        return day


class NewDecision(Input):
    decision = serializers.ChoiceField(
        [*COUNTS],
        help_text="`undo` takes back this scope's decision.",
        error_messages={"invalid_choice": "Choose count, hold or undo."},
    )
    seen = serializers.IntegerField(
        min_value=0,
        default=None,
        allow_null=True,
        help_text="The win's `latest_decision`, to be refused if another has been made since.",
    )


class DecisionForm(NewDecision):
    checks_json_types = False
