"""Races that a host starts, and removes people from."""

from functools import partial

import pytest

from games.models import Reserve
from races.models import Race
from races.services import presence
from tests.races.helpers import column, sign_in
from tests.support.callers import Caller, ready_race
from tests.support.scenes import reserve_known


def lobby_of(host, *others, seats=8, **terms):
    race = host.new_race(hosted=True, seats=seats, **terms)
    for each in others:
        race = each.race(race, "join")
    return race


def request(race, action, whom=None):
    return "POST", f"/races/{race['id']}/{action}", whom and {"player": whom.id}


def refusal(caller, race, action, whom=None):
    return caller.refused(*request(race, action, whom))["code"]


def seated(race):
    return [player["id"] for player in column(race, "player")]


def removed(race):
    return [player["id"] for player in race["removed"]]


def test_it_waits_for_its_host_who_deals_in_everyone_seated(clock, ann, ben):
    race, late = lobby_of(ann, seats=3), Caller()
    assert "at least two" in ann.refused(*request(race, "start"))["message"]
    for racer, action in ((ben, "join"), (ben, "ready"), (ann, "ready")):
        racer.race(race, action)
    clock.shift(1700)
    late.race(race, "join")
    presence.end(race["id"], late.id)
    clock.shift(1700)
    race = ann.race(race)
    assert (race["status"], race["ready_by"], race["host"]) == ("waiting", None, ann.id)
    assert [refusal(each, race, "start") for each in (ben, Caller())] == ["forbidden"] * 2

    starts_at = ann.race(race, "start")["starts_at"]
    for _ in range(2):
        clock.shift(2)
        race = ann.race(race, "start")
        assert race["starts_at"] == starts_at
    assert (column(race, "status"), column(race, "ready")) == (["playing"] * 3, [True, True, False])
    assert refusal(ann, race, "remove", ben) == "race_started"


def test_other_races_have_no_host(ann, ben):
    for enter in (
        ann.quick,
        partial(ready_race, ann, ben),
        partial(ann.new_race, opponent="house-easy"),
    ):
        race = enter()
        assert (race["hosted"], race["host"], race["stand_in"]) == (False, None, None)
        for action, whom in (("start", None), ("remove", ben), ("readmit", ben)):
            assert "no host" in ann.refused(*request(race, action, whom))["message"]
        ann.race(race, "leave")
    terms = {"game": "saratoga", "opponent": "house-easy", "hosted": True}
    assert ann.refused("POST", "/races", terms)["field"] == "hosted"


@pytest.mark.both_stacks
def test_a_removed_racer_is_told_and_kept_out_until_let_back_in(ann, ben):
    race = lobby_of(ann, ben, pest := Caller())
    assert refusal(ben, race, "remove", pest) == "forbidden"
    assert refusal(ann, race, "remove", ann) == "invalid_request"
    assert refusal(ann, race, "remove", Caller()) == "not_found"
    for body in ({}, {"player": 7}, {"player": "\0"}, {"player": "x" * 99}):
        assert ann.refused("POST", f"/races/{race['id']}/remove", body)["field"] == "player"
    for _ in range(2):
        assert seated(ann.ok(*request(race, "remove", pest))) == [ann.id, ben.id]
    assert [removed(each.race(race)) for each in (ann, pest, ben)] == [[pest.id], [pest.id], []]
    for action in ("join", "ready"):
        assert "removed you" in pest.refused(*request(race, action))["message"]
    assert refusal(pest, race, "readmit", pest) == "forbidden"
    for _ in range(2):
        assert removed(ann.ok(*request(race, "readmit", pest))) == []
    assert pest.id in seated(pest.race(race, "join"))

    ann.race(race, "start")
    assert ann.ok(*request(race, "remove", pest))["status"] == "countdown"
    assert ann.ok(*request(race, "remove", ben))["status"] == "waiting"
    pest.send("DELETE", "/me")
    assert removed(ann.race(race)) == [ben.id]
    ann.race(race, "leave")
    assert refusal(ann, race, "start") == "race_started"


def test_hosting_passes_on_when_the_host_leaves_or_is_deleted(ann, ben):
    race = lobby_of(ann, Caller(bot=True), ben, third := Caller(bot=False))
    ann.race(race, "leave")
    assert ann.race(race, "join")["host"] == ben.id
    ben.send("DELETE", "/me")
    assert refusal(ann, race, "start") == "forbidden"
    assert third.race(race, "start")["status"] == "countdown"


def test_a_silent_host_has_a_stand_in_until_they_are_back(clock, ann, ben):
    race, third = lobby_of(ann, ben), Caller()
    clock.shift(119)
    ben.race(race)
    assert third.race(race, "join")["stand_in"] is None
    clock.shift(1)
    assert third.race(race)["stand_in"] == ben.id
    assert refusal(ben, race, "remove", ann) == "invalid_request"
    assert ben.ok(*request(race, "remove", third))["stand_in"] is None, "Ben has nobody to race"
    ann.ok(*request(race, "readmit", third))
    third.race(race, "join")
    assert refusal(ben, race, "start") == "forbidden"

    clock.shift(120)
    for each in (ben, third):
        each.race(race)
    for _ in range(2):
        race = ben.race(race, "start")
        assert (race["status"], race["host"], len(race["racers"])) == ("countdown", ann.id, 3)


@pytest.mark.both_stacks
def test_hosting_and_removal_follow_a_guest_who_signs_in(ann, ben):
    guest, other = Caller(bot=False), Caller()
    hosted, shared = lobby_of(guest, other), lobby_of(guest, other, ann)
    banning, banning_both, own = (
        lobby_of(ben, guest),
        lobby_of(ben, guest, ann),
        lobby_of(ann, guest),
    )
    for race, whom in ((banning, guest), (banning_both, guest), (banning_both, ann)):
        ben.ok(*request(race, "remove", whom))
    ann.ok(*request(own, "remove", guest))
    sign_in(guest, ann)
    assert [other.race(race)["host"] for race in (hosted, shared, own)] == [ann.id] * 3
    assert [removed(ben.race(race)) for race in (banning, banning_both)] == [[ann.id]] * 2
    assert removed(ann.race(own)) == []


def test_a_start_holds_while_the_deal_is_made(ann, ben):
    Reserve.objects.all().delete()
    race, deserted, late = lobby_of(ann, ben), lobby_of(ann, ben), Caller()
    for each in (race, race, deserted):
        assert ann.race(each, "start")["awaits_deal"]
    late.race(race, "join")
    assert ann.race(race, "leave")["awaits_deal"]
    assert not ben.race(deserted, "leave")["awaits_deal"]
    ben.race(deserted, "join")
    reserve_known("saratoga", "1", "2", "4", "6")
    assert [ben.race(each)["status"] for each in (race, deserted)] == ["countdown", "waiting"]
    assert seated(ben.race(race)) == [ben.id, late.id]


def test_a_rematch_has_the_same_host_and_starts_by_itself_once_all_accept(clock, ann, ben):
    race = ann.race(lobby_of(ann, ben, third := Caller(), time_limit_s=5), "start")
    clock.shift(10)
    assert ben.race(race, "rematch")["host"] == ben.id
    third.race(race, "rematch")
    clock.shift(60)
    race = ann.race(race, "rematch")
    assert (race["status"], race["host"]) == ("countdown", ann.id)

    clock.shift(10)
    for each in (third, ann):
        rematch = each.race(race, "rematch")
    ann.ok(*request(rematch, "remove", third))
    assert refusal(third, race, "rematch") == "forbidden"
    assert ben.race(race, "rematch")["status"] == "waiting"
    assert ann.race(rematch, "start")["status"] == "countdown"
    clock.shift(10)
    assert (ann.race(rematch)["status"], Race.removed.through.objects.count()) == ("finished", 0)


@pytest.mark.both_stacks
@pytest.mark.django_db(transaction=True)
def test_two_starts_a_join_a_leaving_and_a_removal_at_once(at_once, clock, ann, ben):
    leaver, pest, late = Caller(), Caller(), Caller()
    race, deals = lobby_of(ann, ben, leaver, pest), Reserve.objects.count()
    calls = [(ann, "start"), (ann, "start"), (leaver, "leave"), (ann, "remove", pest)]
    calls += [(pest, "join"), (late, "join")]
    replies = at_once(*(partial(who.send, *request(race, *what)) for who, *what in calls))
    *certain, rejoined, joined = [reply.status_code for reply in replies]
    assert (certain, rejoined in (200, 403), joined in (200, 409)) == ([200] * 4, True, True)
    clock.shift(3)
    race = ann.race(race)
    assert seated(race) == [ann.id, ben.id] + [late.id] * (joined == 200)
    assert (set(column(race, "status")), Reserve.objects.count()) == ({"playing"}, deals - 1)


@pytest.mark.real_stack
@pytest.mark.django_db(transaction=True)
def test_a_racer_is_removed_as_they_delete_their_account(at_once, ann, ben):
    race = lobby_of(ann, ben)
    removal, deletion = at_once(
        partial(ann.send, *request(race, "remove", ben)), partial(ben.send, "DELETE", "/me")
    )
    assert (removal.status_code in (200, 404), deletion.status_code) == (True, 204)
    race = ann.race(race)
    assert (seated(race), removed(race)) == ([ann.id], [])
