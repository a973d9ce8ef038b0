"""A place and its reason: shown once they are certain, and true ever after."""

import pytest
from django.core.management import call_command

from races.models import Seat
from races.services import presence
from races.services.ratings import rate_waiting
from tests.races.helpers import browser_of, column, places, send_home
from tests.support.callers import Caller

pytestmark = pytest.mark.both_stacks

UNKNOWN = (None, None)


@pytest.mark.parametrize("seconds_later", [0, 30])
def test_the_last_not_to_resign_is_first_at_once_and_may_stop(clock, pair, ann, ben, seconds_later):
    race = pair(ann, ben)
    told = ben.race(race, "leave")
    assert (told["status"], places(told)) == ("running", [(1, "others_resigned"), (2, "resigned")])
    clock.shift(seconds_later)
    send_home(ann, race, 28)
    over = ann.race(race, "leave")
    assert (over["status"], places(over)) == ("finished", places(told))
    rate_waiting()
    up, down = column(ann.race(race), "rating_change")
    assert up == -down > 0


def test_the_last_not_to_resign_may_play_on(clock, pair, ann, ben):
    race = pair(ann, ben)
    ben.race(race, "leave")
    clock.shift(30)
    send_home(ann, race)
    assert places(ann.race(race)) == [(1, "finished"), (2, "resigned")]


def test_an_earlier_resignation_is_lower_though_nobody_looked_between(clock, start):
    racers = [Caller() for _ in range(3)]
    race = start(*racers)
    for attempt, racer in [(racers[n].race_attempt(race), racers[n]) for n in (1, 2, 0)]:
        clock.shift(1)
        racer.resign(attempt)
    assert places(racers[0].race(race)) == [
        (1, "others_resigned"),
        (3, "resigned"),
        (2, "resigned"),
    ]


def test_each_place_is_shown_as_soon_as_it_is_certain(clock, start):
    one, two, three, four = racers = [Caller() for _ in range(4)]
    race = start(*racers)
    assert places(four.race(race, "leave")) == [UNKNOWN, UNKNOWN, UNKNOWN, (4, "resigned")]
    send_home(two, race)
    assert places(two.race(race)) == [UNKNOWN, (1, "finished"), UNKNOWN, (4, "resigned")]
    race = one.race(race, "leave")
    assert (race["status"], column(race, "place")) == ("running", [3, 1, 2, 4])
    assert column(race, "reason")[2] == "outrun"
    clock.shift(1)
    send_home(three, race)
    assert places(three.race(race))[2] == (2, "finished")


def test_at_the_time_limit_cards_home_decide(clock, start, ann, ben):
    race = start(ann, ben)
    send_home(ben, race, 2)
    clock.shift(599)
    assert places(Caller().race(race)) == [UNKNOWN, UNKNOWN]
    clock.shift(1)
    assert places(ann.race(race)) == [(2, "cards_home"), (1, "cards_home")]


def test_resigning_ahead_of_the_bot_is_not_decided_by_cards_home(clock, ann):
    race = ann.new_race(opponent="house-easy")
    clock.shift(30)
    send_home(ann, race, 20)
    assert places(ann.race(race, "leave")) == [(2, "resigned"), (1, "others_resigned")]


def test_an_absent_rival_is_placed_after_a_minute_away(clock, pair, ann, ben):
    race = pair(ann, ben)
    send_home(ben, race, 2)
    clock.shift(2)
    ben.race(race)
    clock.shift(18)
    send_home(ann, race)
    clock.shift(41.999)
    waiting = ann.race(race)
    assert (waiting["status"], waiting["closes_at"]) == ("running", "2030-03-13T12:01:05.000Z")
    clock.shift(3600)
    over = ann.race(race)
    assert (over["status"], over["ends_at"]) == ("finished", waiting["closes_at"])
    assert (places(over), column(over, "home")) == ([(1, "finished"), (2, "away")], [52, 2])
    rate_waiting()
    assert ann.race(race)["racers"][0]["rating_change"] > 0
    assert ann.race(race, "rematch")["status"] == "waiting"


def test_a_rival_long_gone_holds_up_nothing_and_keeps_a_first_place(clock, pair, ann, ben):
    race = pair(ann, ben)
    presence.end(race["id"], ben.id)
    clock.shift(200)
    assert ann.race(race)["status"] == "running"
    over = ann.race(race, "leave")
    assert (over["status"], over["ends_at"]) == ("finished", over["now"])
    assert places(over) == [(2, "resigned"), (1, "others_resigned")]


def test_coming_back_within_the_minute_forfeits_nothing(clock, pair, ann, ben):
    race = pair(ann, ben)
    send_home(ann, race)
    for _ in range(3):
        clock.shift(59)
        assert ann.race(race)["status"] == ben.race(race)["status"] == "running"
    assert send_home(ben, race)["status"] == "won"


def test_absent_racers_forfeit_nothing_while_they_still_race_each_other(clock, start):
    racers = [Caller() for _ in range(4)]
    race = start(*racers)
    send_home(racers[2], race, 2)
    racers[3].race(race, "leave")
    clock.shift(100)
    assert racers[3].race(race)["status"] == "running"
    racers[1].race(race)
    send_home(racers[0], race)
    clock.shift(59)
    assert racers[0].race(race)["status"] == "running"
    send_home(racers[1], race)
    assert places(racers[0].race(race))[:3] == [(1, "finished"), (2, "finished"), (3, "away")]


def test_a_house_race_waits_for_an_absent_racer_until_the_bot_has_finished(clock, ann):
    race = ann.new_race(opponent="house-hard")
    clock.shift(70)
    assert Caller().race(race)["status"] == "running"
    clock.shift(520)
    over = Caller().race(race)
    assert (over["status"], places(over)) == ("finished", [(2, "away"), (1, "finished")])


@pytest.mark.parametrize("is_over", [True, False])
def test_a_deleted_winner_has_still_won(clock, start, ann, ben, is_over):
    race = start(ann, ben)
    clock.shift(30)
    won = send_home(ann, race)
    if is_over:
        ben.race(race, "leave")
    ann.send("DELETE", "/me")
    over = ben.race(race, "leave")
    assert places(over) == [(1, "finished"), (2, "resigned")]
    shown = [over["racers"][0][name] for name in ("status", "home", "moves", "elapsed_ms")]
    assert (shown, "Ann" in str(over)) == (["won", 52, won["moves"], 30_000], False)


def test_deleting_an_account_in_play_is_resigning_then(clock, start, ann, ben):
    race = start(ann, ben)
    attempt = ben.race_attempt(race)
    send_home(ann, race, 2)
    ann.send("DELETE", "/me")
    clock.shift(1)
    ben.resign(attempt)
    over = ben.race(race)
    assert (places(over), column(over, "home")) == (
        [(2, "resigned"), (1, "others_resigned")],
        [2, 0],
    )


def test_a_closed_race_keeps_its_places_through_a_rebuild(pair, ann, ben):
    race = pair(ann, ben)
    ben.race(race, "leave")
    ann.race(race, "leave")
    Seat.objects.update(place=1, reason="resigned")
    call_command("rebuild_leaderboards")
    over = ann.race(race)
    assert (column(over, "place"), column(over, "rating_change")) == ([1, 1], [0, 0])


def test_every_racer_has_a_link_back_until_a_while_after_the_end(clock, pair, ann, ben):
    race = pair(ann, ben)
    link, hers, his = f'href="/race/{race["id"]}"', browser_of(ann), browser_of(ben)
    send_home(ann, race)
    assert link in hers.get("/race").text
    assert link in his.get("/race").text
    ben.race(race, "leave")
    assert f"{link}>See the result" in hers.get("/race").text
    clock.shift(601)
    assert link not in hers.get("/race").text
