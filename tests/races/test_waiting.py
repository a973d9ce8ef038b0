"""Who is seated, and whom a race starts for."""

from datetime import timedelta

import pytest

from races.services import presence
from tests.conftest import NOON
from tests.races.helpers import browser_of, column
from tests.support.callers import Caller, ready_race

pytestmark = pytest.mark.both_stacks


@pytest.fixture
def over(clock, ann, ben):
    race = ready_race(ann, ben, time_limit_s=5)
    clock.shift(10)
    return ann.race(race)


def test_a_rematch_is_for_those_who_raced(over, ann, ben):
    rematch, spectator = ann.race(over, "rematch"), Caller(bot=False)
    refusal = spectator.refused("POST", f"/races/{rematch['id']}/join")
    assert (refusal["code"], "those who raced" in refusal["message"]) == ("race_full", True)
    pages = [browser_of(each).get(f"/race/{rematch['id']}") for each in (spectator, ben)]
    assert [page.context["config"]["may_join"] for page in pages] == [False, True]
    assert len(ben.race(rematch, "join")["racers"]) == 2


def test_a_race_says_what_became_of_its_rematch(clock, over, ann, ben):
    assert (over["rematch_status"], over["can_rematch"]) == (None, True)
    rematch = ann.race(over, "rematch")
    assert ben.race(over)["rematch_status"] == "waiting"
    ben.race(over, "rematch")
    clock.shift(10)
    over = ben.race(over)
    assert (over["rematch"], over["rematch_status"]) == (rematch["id"], "finished")


def test_there_is_no_rematch_with_nobody_left_to_race(over, ann, ben):
    ben.send("DELETE", "/me")
    assert ann.race(over)["can_rematch"] is False
    assert "left" in ann.refused("POST", f"/races/{over['id']}/rematch")["message"]


def test_a_rematch_does_not_start_for_someone_who_has_closed_the_page(clock, over, ann, ben):
    rematch = ann.race(over, "rematch")
    presence.end(rematch["id"], ann.id)
    clock.shift(300)
    held = ben.race(over, "rematch")
    assert (held["status"], column(held, "connected")) == ("waiting", [False, True])
    assert ann.race(rematch)["status"] == "countdown"


def test_a_ready_racer_who_never_comes_back_loses_their_seat(clock, ann, ben):
    race, third = ann.new_race(seats=3), Caller()
    ann.race(race, "ready")
    presence.end(race["id"], ann.id)
    for action in ("join", "ready"):
        for racer in (ben, third):
            held = racer.race(race, action)
    assert held["status"] == "waiting"
    clock.shift(120)
    race = ben.race(race)
    assert (race["status"], "Ann" in str(race)) == ("countdown", False)


def test_a_late_renewal_puts_nobody_back_in_the_queue(clock, ann, ben):
    queued = ann.quick()
    clock.shift(1)
    presence.end(queued["id"], ann.id)
    presence.renew(queued["id"], [ann.id], seen_at=NOON + timedelta(seconds=0.5))
    assert ben.quick()["status"] == "waiting"
