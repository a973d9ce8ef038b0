"""Races that closed before reasons and ratings were stored get the same ones from a migration."""

from importlib import import_module

import pytest
from django.apps import apps

from races.models import Seat
from races.services.ratings import rate_waiting
from tests.races.helpers import column, places, send_home
from tests.support.callers import Caller

pytestmark = pytest.mark.both_stacks


def migrate():
    Seat.objects.update(reason="", rating=None, kept_progress=None)
    for step in import_module("races.migrations.0003_explain_past_races").Migration.operations:
        step.code(apps, None)


def test_they_read_as_if_they_had_closed_today(clock, beat, pair, ann, ben):
    races = []
    for seconds in (30, 5, 30):
        races.append(beat(ann, ben, seconds))
        rate_waiting()
    races.append(pair(ann, ben))
    send_home(ben, races[-1], 2)
    clock.shift(600)
    ann.race(races[-1])
    rate_waiting()
    races.append(ann.race(pair(ann, ben), "leave"))
    clock.shift(600)
    ann.race(races[-1])
    rate_waiting()
    today = [ann.race(race) for race in races]
    migrate()
    assert [ann.race(race) for race in races] == today


def test_a_winner_who_was_already_deleted_has_not_resigned(beat, ann):
    winner = Caller(bot=False)
    race = beat(winner, ann)
    winner.send("DELETE", "/me")
    migrate()
    race = ann.race(race)
    assert (places(race)[0], column(race, "status")) == ((1, "finished"), ["won", "resigned"])
