"""Profiles, and the races that anyone can find."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import Player
from leaderboards.services import moderation
from races.services.ratings import rate_waiting
from tests.conftest import NOON
from tests.pages.reading import text_of
from tests.support.callers import Caller, ready_race
from tests.support.people import Person
from tests.support.scenes import known_daily, win_daily, winning_line_of
from tests.tournaments.helpers import entered

pytestmark = pytest.mark.both_stacks


def profile_of(player):
    return Client().get(f"/api/v1/players/{player.id}").json()


def test_a_profile_shows_what_is_over_and_open_to_all(clock, beat, ann, ben):
    known_daily("saratoga", NOON.date(), seed="10")
    win_daily(Player.objects.get(pk=ann.id), "saratoga", NOON.date(), seconds=60)
    beat(ben, ann)
    rate_waiting()
    invited = ready_race(ann, ben)
    clock.shift(5)
    cup = entered(ann, ben, deals=1)
    for attempt in (ann.race_attempt(invited), ann.tournament(cup, "next")):
        ann.move(attempt, *winning_line_of(attempt["id"]))
    ann.resign(ann.start(seed=77))

    shown = profile_of(ann)
    assert shown["ratings"] == ann.get("/me")["ratings"] != {}
    assert shown["streaks"]["saratoga"] == {"current": 1, "best": 1}
    assert [(each["mode"], each["place"]) for each in shown["replays"]] == [("race", 2)]
    clock.shift(timedelta(days=1))
    ann.race(invited), ann.tournament(cup)
    replays = profile_of(ann)["replays"]
    assert sorted(each["mode"] for each in replays) == ["daily", "race"]
    page = Client().get(f"/players/{ann.id}")
    for each in replays:
        assert ben.get(f"/replays/{each['id']}")["player"]["name"] == "Ann"
        assert f"/replay/{each['id']}" in page.text
    for path in ("/ladder/saratoga", f"/leaderboards/saratoga?period={NOON.date()}"):
        assert f'href="/players/{ann.id}"' in Client().get(path).text


def test_a_private_profile_shows_a_name_and_a_hidden_one_nothing(beat, ann):
    shy = Person()
    beat(shy, ann)
    rate_waiting()
    name, public = shy.get("/me")["name"], profile_of(shy)
    assert "profile is private" in text_of(shy.shown_after(shy.form("visibility", private="yes")))
    empty = {"private": True, "ratings": {}, "streaks": {}, "replays": []}
    assert profile_of(shy) == {"id": shy.id, "name": name, "bot": False, **empty}
    assert "/replay/" not in Client().get(f"/players/{shy.id}").text
    assert shy.ok("PUT", "/me/visibility", {"private": False})["name"] == name
    assert profile_of(shy) == public
    moderation.set_hidden(Player.objects.get(pk=shy.id), True)
    assert profile_of(shy)["error"]["code"] == "not_found"
    assert Client().get(f"/players/{shy.id}").status_code == 404


def test_only_quick_matches_in_play_are_listed(clock, pair, ann, ben):
    def listed():
        rows = Client().get("/api/v1/races/running").json()["results"]
        page = Client().get("/watch").text
        assert page.count('href="/race/') == len(rows)
        for path, words in (("/", "1 race is on"), ("/race", "Watch 1 race live")):
            page = Client().get(path).text
            assert (words in page) == ('href="/watch"' in page) == bool(rows)
        return rows

    ready_race(Caller(), Caller())
    Caller().quick()
    assert listed() == []
    assert "Weekly Open" not in text_of(Client().get("/watch"))
    ann.tournament(ann.get("/tournaments")["results"][0], "join")
    assert text_of(Client().get("/watch")).count("Weekly Open") == 1
    race = pair(ann, ben)
    (row,) = listed()
    assert (row["id"], {each["player"]["name"] for each in row["racers"]}) == (
        race["id"],
        {"Ann", "Ben"},
    )
    ann.ok("PUT", "/me/visibility", {"private": True})
    assert listed() == []
    ann.ok("PUT", "/me/visibility", {"private": False})
    clock.shift(600)
    assert listed() == []
