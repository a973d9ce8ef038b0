from collections import Counter
from functools import partial

import pytest
from django.core.management import call_command

from accounts.models import Player
from races.models import Rating, Seat
from races.services.ratings import rate_waiting
from tests.support.callers import Caller

pytestmark = pytest.mark.both_stacks


def rated(player, points):
    mu = 25 + (points - 1500) / 24
    Rating.objects.create(
        entrant=player.id, player_id=player.id, game="saratoga", league="humans", mu=mu
    )
    return player


def names(race):
    return {racer["player"]["name"] for racer in race["racers"]}


def test_nobody_is_paired_with_themselves_or_across_leagues_or_games(ann, ben):
    waiting = ann.quick()
    assert ann.quick()["id"] == waiting["id"]
    assert Caller().quick()["status"] == ben.quick("bakers-dozen")["status"] == "waiting"
    assert ben.refused("POST", f"/races/{waiting['id']}/join")["status"] == 409
    paired = ben.quick()
    assert (paired["id"], paired["status"], paired["rated"]) == (waiting["id"], "countdown", True)
    assert ben.quick("bakers-dozen")["id"] == paired["id"]
    assert Seat.objects.filter(player=ben.id).count() == 1


def test_nobody_is_paired_with_someone_who_has_left_or_vanished(clock, ann, ben):
    ann.race(ann.quick(), "leave")
    abandoned = ben.quick()
    clock.shift(16)
    assert ann.quick()["status"] == "waiting"
    clock.shift(15)
    assert Caller().race(abandoned)["status"] == "cancelled"


def test_near_ratings_are_preferred_and_the_window_widens(clock, ann, ben):
    far = rated(ann, 2000).quick()
    rated(ben, 1450).quick()
    assert names(Caller(name="Cy", bot=False).quick()) == {"Ben", "Cy"}
    waiting = Caller(name="Di", bot=False).quick()
    clock.shift(6)
    assert ann.race(far)["status"] == "waiting"
    clock.shift(1)
    assert names(ann.race(far)) == names(ann.race(waiting)) == {"Ann", "Di"}


@pytest.mark.django_db(transaction=True)
def test_a_rush_pairs_each_player_once(at_once):
    players = [Caller() for _ in range(6)]
    at_once(*(player.quick for player in players * 2))
    races = Counter(player.quick()["id"] for player in players)
    assert sorted(races.values()) == [2, 2, 2]
    assert Seat.objects.count() == 6


@pytest.mark.django_db(transaction=True)
def test_ratings_are_applied_once_and_equal_a_rebuild(at_once, beat, ann, ben, client):
    race = beat(ann, ben)
    at_once(*[partial(rate_waiting)] * 3)
    up, down = (racer["rating_change"] for racer in ann.race(race)["racers"])
    assert up == -down > 0
    assert ann.get("/me")["ratings"] == {
        "saratoga": {"rating": 1500 + up, "provisional": True, "races": 1}
    }

    leaver = Caller(bot=False)
    beat(leaver, ann)
    leaver.send("DELETE", "/me")
    beat(ben, ann)
    rate_waiting()
    ladder = ann.get("/ladders/saratoga")
    assert [row["races"] for row in ladder["results"]] == [2, 3]
    call_command("rebuild_leaderboards")
    assert ann.get("/ladders/saratoga") == ladder
    assert "provisional</span>" in client.get("/ladder/saratoga").text
    client.force_login(Player.objects.get(pk=ann.id))
    her_rating = f"Your rating is {ladder['results'][1]['rating']}"
    assert her_rating in client.get("/ladder/saratoga?limit=1").text


def test_too_fast_a_win_or_one_owners_bots_are_unrated(beat, ann, ben):
    assert beat(ann, ben, seconds=9)["rated"] is False
    twins = Caller(), Caller()
    Player.objects.filter(bot=True).update(owner=ann.id)
    assert beat(*twins)["rated"] is False
    rate_waiting()
    assert not Rating.objects.exists()


def test_queues_count_the_others_of_ones_league_who_are_still_there(clock, ann, ben, client):
    def waiting(queues):
        return {each["game"]: each["waiting"] for each in queues["results"] if each["waiting"]}

    bot = Caller()
    ann.quick("freecell"), ben.quick(), bot.quick("whitehead")
    assert waiting(client.get("/api/v1/queues").json()) == {"saratoga": 1, "freecell": 1}
    assert "2 waiting now" in client.get("/").text
    assert waiting(ann.get("/queues")) == {"saratoga": 1}
    assert waiting(Caller().get("/queues")) == {"whitehead": 1}
    ann.quick()
    assert waiting(client.get("/api/v1/queues").json()) == {}
    clock.shift(16)
    assert waiting(Caller().get("/queues")) == {}
