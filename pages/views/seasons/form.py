"""The form that starts a season, and its presets."""

from typing import Any, NamedTuple
from zoneinfo import available_timezones

from django import forms

from clubs.models import Club
from common.errors import invalid
from games.offer import offered
from tournaments.inputs import NewSeason
from tournaments.limits import MOST_DEALS_PER_ROUND, MOST_ROUNDS
from tournaments.models import Every

_MINUTE_S, _HOUR_S = 60, 3600
_TIME_ZONES = [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones())]
_LENGTHS = [
    ("", "Until the next round"),
    (20 * _MINUTE_S, "20 minutes"),
    (_HOUR_S, "1 hour"),
    *((hours * _HOUR_S, f"{hours} hours") for hours in (2, 4, 8, 12, 24)),
]
_NO_START = "Pick a day and a time for the start."
_RHYTHMS = [(Every.DAY, "Every day"), (Every.WEEKDAY, "Every weekday"), (Every.WEEK, "Every week")]


class Preset(NamedTuple):
    title: str
    about: str
    hour: int  # of the start, which only the browser can place on the organiser's clock
    fields: dict[str, object]


PRESETS = {
    "weekdays": Preset(
        "A deal each weekday for a month",
        "Play at any time of the day",
        8,
        {"name": "Weekday league", "every": "weekday", "rounds": 20, "counted": 15, "deals": 1},
    ),
    "evenings": Preset(
        "A weekly evening for a quarter",
        "Three deals, in the same two hours",
        19,
        {"name": "Evening league", "every": "week", "rounds": 13, "counted": 10, "deals": 3}
        | {"duration_s": 2 * _HOUR_S},
    ),
    "weeks": Preset(
        "Five deals a week for a quarter",
        "Play at any time of the week",
        8,
        {"name": "Weekly league", "every": "week", "rounds": 13, "counted": 10, "deals": 5},
    ),
    "days": Preset(
        "A deal each day for a week",
        "For a holiday, or to try it out",
        8,
        {"name": "One-week league", "every": "day", "rounds": 7, "counted": 6, "deals": 1},
    ),
}


def _name_field(label: str, **attributes: str) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", "dir": "auto", **attributes})
    return forms.CharField(label=label, widget=widget, required=False)


def _number_field(label: str, most: int) -> forms.IntegerField:
    problem = f"Give a whole number from 1 to {most}."
    return forms.IntegerField(
        label=label,
        min_value=1,
        max_value=most,
        widget=forms.NumberInput({"inputmode": "numeric"}),
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), problem),
    )


class TermsForm(forms.Form):
    """All that decides what will happen in a season. Its fields have the API's names."""

    when = forms.ChoiceField(choices=[("now", "Now"), ("later", "Later")], initial="later")
    # Text, since a DateTimeField would take it to be in the server's zone.
    starts_at = forms.RegexField(
        r"^\d{4}-\d\d-\d\dT\d\d:\d\d$",
        label="Start",
        required=False,
        widget=forms.TextInput({"type": "datetime-local", "aria-label": "Start"}),
        error_messages={"invalid": _NO_START},
    )
    games = forms.MultipleChoiceField(
        choices=lambda: [(slug, game.name) for slug, game in offered().items()],
        error_messages={"required": "Choose at least one game."},
    )
    every = forms.ChoiceField(label="A round", choices=_RHYTHMS)
    duration_s = forms.TypedChoiceField(
        label="Open for", choices=_LENGTHS, coerce=int, empty_value=None, required=False
    )
    rounds = _number_field("Rounds", MOST_ROUNDS)
    counted = _number_field("Best to count", MOST_ROUNDS)
    deals = _number_field("Deals in a round", MOST_DEALS_PER_ROUND)
    time_zone = forms.ChoiceField(
        label="Time zone",
        choices=_TIME_ZONES,
        initial="UTC",
        error_messages={"invalid_choice": "Choose a time zone from the list."},
    )

    def terms(self, name: str) -> dict[str, Any]:
        """A NewSeason."""
        given = {field: self.cleaned_data[field] for field in TermsForm.base_fields}
        if given.pop("when") == "now":
            given["starts_at"] = None
        elif not given["starts_at"]:
            raise invalid("starts_at", _NO_START)
        return NewSeason.read({**given, "name": name})


class SeasonForm(TermsForm):
    preset = forms.CharField(required=False)
    new_club = _name_field("Your new club's name", placeholder="The third floor")
    approval = forms.BooleanField(
        label="I approve each person who joins", required=False, initial=True
    )
    name = _name_field("Season's name")
    player_name = _name_field(
        "Your name", placeholder="What your friends call you", autocomplete="nickname"
    )

    def __init__(self, data: Any, clubs: list[Club], **initial: Any) -> None:
        first = next(iter(PRESETS))
        super().__init__(data, initial={"preset": first, **PRESETS[first].fields, **initial})
        choices = [*((club.id, club.name) for club in clubs), ("", "A new club")]
        self.fields["club"] = forms.ChoiceField(
            label="Club",
            choices=choices,
            required=False,
            error_messages={"invalid_choice": "You are not in that club any more."},
        )

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("club") == "" and not data.get("new_club"):
            self.add_error("new_club", "Give your club a name.")
        if not data.get("name"):
            self.add_error("name", "Give the season a name.")
