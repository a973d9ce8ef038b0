"""A season's table, and all that changes it after a round has ended."""

import json
from datetime import timedelta

import pytest

from accounts.models import Player
from accounts.services import players, registration
from common import clock as server_clock
from games.models import Attempt
from operations.services.cleanup import clean_up
from tests.support.scenes import deal_known
from tests.tournaments.helpers import club_of
from tournaments import tasks
from tournaments.models import Season, Tournament
from tournaments.season_table import Table
from tournaments.services import results

DAY = timedelta(days=1)


@pytest.fixture
def season(people):
    return people[0].new_season(club_of(*people), rounds=3, counted=2)


@pytest.fixture
def play_round(people, season, win, clock):
    def play(*quickest_first):
        cup = {"id": people[0].season(season)["tournament"]}
        deal_known(cup["id"])
        wins = [win(each, cup, 30 + place) for place, each in enumerate(quickest_first)]
        clock.move_to(Tournament.objects.get(pk=cup["id"]).ends_at)
        return wins

    return play


@pytest.fixture
def table(people, season):
    def read(query=""):
        rows = people[0].get(f"/seasons/{season['id']}/standings{query}")["results"]
        return [(row["rank"], row["player"]["name"], row["points"]) for row in rows]

    return read


def champions(season):
    table = Table(Season.objects.get(pk=season["id"]))
    return {row.player.name for row in table.champions(server_clock.now())}


def stored(caller):
    return Player.objects.get(pk=caller.id)


def test_equal_totals_go_to_round_wins_and_then_share_a_rank(people, season, play_round, table):
    ann, ben, cat, dev = people
    dev.tournament({"id": season["tournament"]}, "join")  # and does not play
    play_round(ann, ben)
    play_round(cat, ben)
    assert sorted(table()) == [(1, "Ann", 100), (1, "Cat", 100), (3, "Ben", 100)]
    assert (table("?offset=1&limit=1"), champions(season)) == (table()[1:2], set())
    page = cat.get(f"/seasons/{season['id']}/standings?limit=1")
    assert (page["count"], page["me"]["rank"], page["me"]["previous_rank"]) == (3, 1, None)
    assert ben.get(f"/seasons/{season['id']}/standings")["me"]["previous_rank"] == 2
    assert dev.get(f"/seasons/{season['id']}/standings")["me"] is None
    play_round()
    assert champions(season) == {"Ann", "Cat"}


def test_voiding_hiding_and_deleting_change_an_old_round_at_once(people, play_round, table):
    ann, ben, cat, _ = people
    bens, *_ = play_round(ben, cat, ann)
    at_first = [(1, "Ben", 100), (2, "Cat", 66), (3, "Ann", 33)]
    assert table() == at_first
    results.set_voided(Attempt.objects.get(pk=bens["id"]), True)
    assert table() == [(1, "Cat", 100), (2, "Ann", 66), (3, "Ben", 33)]
    results.set_voided(Attempt.objects.get(pk=bens["id"]), False)
    for hidden, expected in ((True, [(1, "Ben", 100), (2, "Ann", 50)]), (False, at_first)):
        player = stored(cat)
        player.hidden = hidden
        player.save(update_fields=["hidden"])
        assert table() == expected
    players.delete(stored(ben))
    assert table() == [(1, "Cat", 100), (2, "Ann", 50)]


def test_a_guest_who_signs_in_has_one_row(people, play_round, table):
    ann, guest, account, _ = people
    play_round(guest, ann)
    play_round(guest, ann, account)
    assert table() == [(1, "Ben", 200), (2, "Ann", 116), (3, "Cat", 33)]
    registration.merge_guest(stored(guest), stored(account))
    # Where both played, the account's own try is kept.
    assert sorted(table()) == [(1, "Ann", 150), (1, "Cat", 150)]


def test_the_final_table_is_of_those_who_were_members_at_the_end(
    people, season, play_round, table, clock
):
    ann, ben, cat, dev = people
    club = f"/clubs/{season['club']['id']}"

    def leave(member):
        assert member.send("DELETE", f"{club}/members/{member.id}").status_code == 204

    def come_back(member):
        member.ok("POST", "/clubs/join", {"code": ann.get(club)["code"]})
        ann.ok("PUT", f"{club}/members/{member.id}", {"role": "member"})

    play_round(ben, cat, ann)
    leave(ben)
    leave(cat)
    assert table() == [(1, "Ann", 33)]
    come_back(cat)
    clock.shift(3 * DAY)
    for change in (come_back, leave):
        change(ben)
        assert table() == [(1, "Cat", 66), (2, "Ann", 33)]
    ann.ok("PUT", f"{club}/bans/{cat.id}")
    assert champions(season) == {"Cat"}
    registration.merge_guest(stored(cat), stored(dev))
    assert champions(season) == {"Dev"}


def test_it_is_exported_and_outlives_its_creator_and_clean_up(people, season, play_round, clock):
    ann, ben, *_ = people
    unplayed = ann.new_season(season["club"]["id"])
    play_round(ben)
    exported = json.loads(ann.download("/me/export"))["seasons"]
    assert {each["id"] for each in exported} == {season["id"], unplayed["id"]}
    players.delete(stored(ann))
    assert ben.season(season)["creator"] is None
    clock.shift(10 * DAY)
    tasks.sweep()
    assert clean_up()["seasons"] == 1
    assert [each.id for each in Season.objects.exclude(club=None)] == [season["id"]]
    assert champions(season) == {"Ben"}

    ben.send("DELETE", f"/clubs/{season['club']['id']}")
    tasks.sweep()
    assert not Season.objects.exclude(club=None).exists()
