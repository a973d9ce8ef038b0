"""Races take their deals from the reserve, and wait unharmed while it is empty."""

from datetime import UTC, datetime

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Reserve, SeedKind
from games.services import reserve, supply
from races import tasks
from races.models import Race
from races.services import lifecycle, presence
from tests.support.callers import Caller, ready_race
from tests.support.deals import SARATOGA

pytestmark = pytest.mark.both_stacks


def reserved():
    return list(Reserve.objects.order_by("pk").values_list("deal__seed", "deal__live_until"))


def make_deals(count=supply.RESERVE):
    supply.add_to_reserve(SARATOGA, SeedKind.SECRET, count)


def house_race(ann, _):
    return ann.new_race(opponent="house-easy")


def quick_match(ann, ben):
    ben.quick()
    return ann.quick()


@pytest.mark.parametrize("count_down", [house_race, ready_race, quick_match])
def test_a_deal_that_nobody_saw_goes_back(ann, ben, count_down):
    before = reserved()
    for _ in range(len(before) + 1):
        race = count_down(ann, ben)
        assert race["status"] == "countdown"
        ann.race(race, "leave")
        assert reserved() == before
    assert not Race.objects.exclude(deal=None).exists()


def test_unrated_races_leave_the_last_deals_to_rated_ones(clock, ann, ben):
    kept = reserved()[-reserve.KEPT_FOR_RATED :]
    cy, di = Caller(), Caller()
    house, invited = house_race(cy, None), ready_race(ann, ben)
    while reserved() != kept:
        assert house_race(Caller(), ben)["status"] == "countdown"
    clock.shift(603)
    ann.race(invited, "rematch")
    unrated = [cy.race(house, "rematch"), ben.race(invited, "rematch")]
    unrated += [house_race(di, None), ready_race(Caller(), Caller())]
    assert ({race["status"] for race in unrated}, reserved()) == ({"waiting"}, kept)
    assert quick_match(Caller(), Caller())["status"] == "countdown"
    assert reserved() == kept[1:]
    make_deals()
    assert {ann.race(race)["status"] for race in unrated} == {"countdown"}
    dealt = Race.objects.filter(merged_into=None)
    assert dealt.values("deal").distinct().count() == dealt.count()


@pytest.mark.parametrize("count_down", [house_race, ready_race, quick_match])
def test_a_race_keeps_its_seats_however_long_the_solver_is_away(clock, ann, ben, count_down):
    Reserve.objects.all().delete()
    race = count_down(ann, ben)
    for _ in range(3):
        assert (race["status"], race["awaits_deal"], race["ready_by"]) == ("waiting", True, None)
        assert [racer["ready"] for racer in race["racers"]] == [True, True]
        clock.shift(3600)
        presence.renew(race["id"], [ben.id], datetime.now(UTC))
        race = ann.race(race)
        tasks.sweep()
    make_deals()
    assert Race.objects.get(pk=race["id"]).starts_at, "the worker starts it, with nobody looking"
    clock.shift(60)
    race = ann.race(race)
    assert (race["status"], race["awaits_deal"]) == ("running", False)
    assert (race["racers"][1]["moves"] > 0) == (count_down is house_race)


def test_a_waiting_race_calls_for_a_deal_and_writes_nothing(ann, ben, monkeypatch):
    Reserve.objects.all().delete()
    race, calls = ready_race(ann, ben), []
    cache.clear()
    monkeypatch.setattr(reserve, "enqueue", lambda name, **_: calls.append(name))
    with CaptureQueriesContext(connection) as queries:
        for _ in range(3):
            ann.race(race)
    assert calls == ["games.make_deals"]
    assert not [query for query in queries if 'UPDATE "races_race"' in query["sql"]]


def test_reloading_the_page_while_waiting_costs_no_seat(clock, ann, ben):
    Reserve.objects.all().delete()
    race = ready_race(ann, ben)
    clock.shift(3600)
    presence.end(race["id"], ben.id)
    make_deals()
    clock.shift(5)
    assert (ann.race(race)["status"], len(ann.race(race)["racers"])) == ("waiting", 2)
    assert ben.race(race)["status"] == "countdown"


def test_the_oldest_pair_gets_the_first_deal_and_a_deserted_player_the_next_rival(clock, ann, ben):
    Reserve.objects.all().delete()
    first = quick_match(ann, ben)
    clock.shift(1)
    stays, leaves, newcomer = Caller(bot=False), Caller(bot=False), Caller(bot=False)
    second = quick_match(stays, leaves)
    assert len(newcomer.quick()["racers"]) == 1
    make_deals(1)
    assert [ann.race(race)["status"] for race in (second, first)] == ["waiting", "countdown"]
    leaves.race(second, "leave")
    racers = stays.race(second)["racers"]
    assert [racer["player"]["id"] for racer in racers] == [stays.id, newcomer.id]


def test_one_broken_race_does_not_keep_the_next_from_its_deal(ann, monkeypatch, caplog):
    Reserve.objects.all().delete()
    broken, sound = house_race(ann, None), house_race(Caller(), None)
    up_to_date = lifecycle.up_to_date
    monkeypatch.setattr(
        lifecycle, "up_to_date", lambda pk: 1 / 0 if pk == broken["id"] else up_to_date(pk)
    )
    make_deals()
    assert Race.objects.get(pk=sound["id"]).starts_at
    assert f"Race {broken['id']} could not" in caplog.text
