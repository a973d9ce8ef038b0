"""Nobody is dealt into two races at once, and no invitation is lost for it."""

from functools import partial

import pytest

from games.models import Reserve
from races.models import Seat
from races.services import lobby
from tests.races.helpers import column, sign_in
from tests.support.callers import Caller, ready_race
from tests.support.deals import seeds_with_lines
from tests.support.scenes import reserve_known

pytestmark = pytest.mark.both_stacks


def ids(race):
    return [player["id"] for player in column(race, "player")]


def races_begun_by(player):
    begun = Seat.objects.filter(race__is_closed=False, race__starts_at__isnull=False)
    return begun.filter(player=player.id).count()


def take_quick_match(racer):
    Caller(bot=False).quick()
    return racer.quick()


def race_a_bot(racer):
    return racer.new_race(opponent="house-easy")


def accept_invitation(racer):
    return ready_race(Caller(), racer)


@pytest.fixture
def over(clock, ann, ben):
    race = ready_race(ann, ben, time_limit_s=5)
    clock.shift(10)
    return ann.race(race)


@pytest.mark.parametrize("go_on", [Caller.quick, take_quick_match, race_a_bot, accept_invitation])
def test_an_offer_lapses_when_its_maker_goes_on_to_another_race(over, ann, ben, go_on):
    ann.race(over, "rematch")
    go_on(ann)
    assert ben.race(over)["rematch"] is None
    assert ids(ben.race(over, "rematch")) == [ben.id]


def test_a_search_ends_when_another_race_starts(over, ann, ben):
    search = ann.quick()
    ben.race(over, "rematch")
    assert ann.race(over, "rematch")["status"] == "countdown"
    assert (ann.race(search)["status"], Caller(bot=False).quick()["status"]) == (
        "cancelled",
        "waiting",
    )


def test_every_way_in_is_refused_until_the_game_in_play_is_over(clock, over, ann, ben):
    plain, hosted = ann.new_race(), ann.new_race(hosted=True)
    ben.race(hosted, "join")
    racing = race_a_bot(ann)
    ways = [
        ("/races", {"game": "saratoga", "opponent": "house-hard"}),
        ("/races/quick", {"game": "saratoga"}),
        (f"/races/{over['id']}/rematch", None),
        (f"/races/{plain['id']}/ready", None),
        (f"/races/{hosted['id']}/start", None),
    ]
    for seconds in (0, 3):
        clock.shift(seconds)
        refusals = [ann.refused("POST", *way) for way in ways]
        assert {(no["code"], no["race"]) for no in refusals} == {("limit_reached", racing["id"])}
    ann.race(racing, "leave")
    assert ann.race(hosted, "start")["status"] == "countdown"


def test_a_race_that_ended_unwatched_is_in_nobodys_way(clock, ann):
    ann.new_race(opponent="house-hard")
    clock.shift(590)
    assert race_a_bot(ann)["status"] == "countdown"


def test_a_host_deals_in_nobody_who_is_in_another_race(ann, ben):
    race, cy = ann.new_race(hosted=True, seats=3), Caller()
    ben.race(race, "join")
    race_a_bot(ben)
    assert "another race" in ann.refused("POST", f"/races/{race['id']}/start")["message"]
    cy.race(race, "join")
    started = ann.race(race, "start")
    assert (started["status"], ids(started)) == ("countdown", [ann.id, cy.id])


def test_of_two_races_that_await_a_deal_only_one_starts(ann):
    Reserve.objects.all().delete()
    races = [race_a_bot(ann), race_a_bot(ann)]
    reserve_known("saratoga", *seeds_with_lines("saratoga")[-4:])
    assert [ann.race(race)["status"] for race in races] == ["countdown", "cancelled"]


@pytest.mark.django_db(transaction=True)
def test_two_lobbies_that_fill_at_once_do_not_share_a_racer(at_once, ann, monkeypatch):
    monkeypatch.setattr(lobby, "withdraw", lambda seats: None)  # as if it came too late
    races, rivals = [ann.new_race(), ann.new_race()], [Caller(), Caller()]
    for race, rival in zip(races, rivals, strict=True):
        ann.race(race, "ready"), rival.race(race, "join")
    at_once(*(partial(who.race, race, "ready") for race, who in zip(races, rivals, strict=True)))
    assert races_begun_by(ann) == 1


@pytest.mark.parametrize("is_hosted", [True, False])
def test_a_lobby_outlasts_a_race_against_a_bot_and_a_sign_in(ann, ben, is_hosted):
    guest = Caller(bot=False)
    shared = guest.new_race(hosted=is_hosted)
    guest.race(shared, "ready")
    guest.race(race_a_bot(guest), "leave")
    search = guest.quick()
    sign_in(guest, ann)
    joined = ben.race(ben.get(f"/race-codes/{shared['code']}"), "join")
    assert (ids(joined), column(joined, "ready")) == ([ann.id, ben.id], [False, False])
    assert joined["host"] == (ann.id if is_hosted else None)
    assert ann.race(search)["status"] == "cancelled"
