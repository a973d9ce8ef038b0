import re
from functools import partial
from urllib.parse import quote

import pytest

from games.limits import LONG_GAMES
from games.models import Attempt
from races.models import Race
from tests.races.helpers import column
from tests.support.callers import Caller, ready_race
from tests.support.deals import best_line

pytestmark = pytest.mark.both_stacks

LINE = best_line("saratoga")


def has_cards(reply):
    return bool(re.search(r"'[A2-9TJQK][CDHS]['-]", str(reply)))


def test_a_whole_race_over_http(clock, ann, ben):
    race = ann.new_race()
    assert ben.get(f"/race-codes/{race['code'].lower()}")["id"] == race["id"]
    ann.race(race, "ready")
    assert ben.race(race, "join")["status"] == "waiting"
    race = ben.race(race, "ready")
    assert (race["status"], race["starts_at"]) == ("countdown", "2030-03-13T12:00:03.000Z")
    clock.shift(2.999)
    assert (ann.race(race)["attempt"], Attempt.objects.count()) == (None, 0)

    clock.shift(20.001)
    mine, theirs = ann.race_attempt(race), ben.race_attempt(race)
    assert (mine["board"], mine["elapsed_ms"], mine["seed"]) == (theirs["board"], 20_000, None)
    ben.move(theirs, *LINE[:3])
    assert ann.move(mine, *LINE)["replay"] is None
    race = Caller().race(race)
    assert (race["status"], column(race, "home"), column(race, "place")) == (
        "running",
        [52, 2],
        [1, 2],
    )
    assert (race["attempt"], column(race, "replay"), has_cards(race)) == (None, [None, None], False)
    assert ann.refused("GET", f"/attempts/{theirs['id']}")["status"] == 404
    assert (
        ann.refused("GET", f"/replays/{Attempt.objects.get(pk=mine['id']).replay_id}")["status"]
        == 403
    )

    clock.shift(5)
    ben.move(theirs, *LINE)
    race = ann.race(race)
    assert (race["status"], column(race, "elapsed_ms"), race["rated"]) == (
        "finished",
        [20_000, 25_000],
        False,
    )
    assert len(ann.get(f"/replays/{race['racers'][1]['replay']}")["actions"]) == len(LINE)


def test_the_deadline_holds_with_no_worker_and_places_follow_the_rules(clock):
    racers = [Caller() for _ in range(5)]
    race = ready_race(*racers, time_limit_s=60)
    clock.shift(10)
    for racer, moves in zip(racers, (20, 3, 3, len(LINE)), strict=False):
        racer.move(racer.race_attempt(race), *LINE[:moves])
    racers[0].race(race, "leave")
    late = racers[1].race_attempt(race)
    clock.shift(53)
    assert racers[1].bad_move(late, *LINE[3:])["code"] == "attempt_over"
    race = racers[1].race(race)
    assert (race["status"], column(race, "place")) == ("finished", [5, 2, 2, 1, 4])
    assert column(race, "status") == ["resigned", "expired", "expired", "won", "expired"]


def test_a_race_that_nobody_looked_at_still_counts(clock, ann, ben):
    race = ready_race(ann, ben)
    clock.shift(86_400)
    assert column(ann.race(race), "place") == [1, 1]


def test_a_full_or_started_race_says_so(ann, ben):
    race, late = ann.new_race(), Caller()
    ben.race(race, "join")
    assert late.refused("POST", f"/races/{race['id']}/join")["code"] == "race_full"
    assert late.refused("POST", f"/races/{race['id']}/ready")["status"] == 404
    for racer in (ann, ben, ben):
        racer.race(race, "ready")
    assert late.refused("POST", f"/races/{race['id']}/join")["code"] == "race_started"


def test_a_race_outlives_its_creator_but_not_its_last_racer(ann, ben):
    race = ready_race(ann, ben)
    race = ann.race(race, "leave")
    assert (race["status"], race["starts_at"], len(race["racers"])) == ("waiting", None, 1)
    assert ben.race(race, "leave")["status"] == "cancelled"


def test_someone_who_never_gets_ready_loses_their_seat(clock, ann, ben):
    race = ann.new_race(seats=3)
    for racer, action in ((ben, "join"), (Caller(), "join"), (ann, "ready"), (ben, "ready")):
        racer.race(race, action)
    clock.shift(119)
    assert ann.race(race)["status"] == "waiting"
    clock.shift(1)
    race = ann.race(race)
    assert (race["status"], len(race["racers"])) == ("countdown", 2)


def test_a_race_that_nobody_joins_is_cancelled(clock, ann, ben):
    race = ann.new_race()
    clock.shift(1800)
    assert ann.race(race)["status"] == "cancelled"
    assert ben.refused("POST", f"/races/{race['id']}/join")["status"] == 409
    assert ben.refused("GET", f"/race-codes/{race['code']}")["status"] == 404


def test_a_racer_who_deletes_their_account_comes_last(clock, ann, ben):
    race = ready_race(ann, ben)
    clock.shift(30)
    ann.move(ann.race_attempt(race), *LINE)
    ben.send("DELETE", "/me")
    race = ann.race(race)
    assert (race["status"], column(race, "place"), "Ben" in str(race)) == (
        "finished",
        [1, 2],
        False,
    )


def test_a_rematch_is_one_click_each_on_a_fresh_deal_with_the_score(clock, ann, ben):
    race, boards = ready_race(ann, ben), []
    assert ann.refused("POST", f"/races/{race['id']}/rematch")["status"] == 400
    for seed, score in (("1", [1, 0]), ("2", [2, 0])):
        clock.shift(30)
        boards.append(ann.race_attempt(race)["board"])
        ann.move(ann.race_attempt(race), *best_line("saratoga", seed))
        assert column(ben.race(race, "leave"), "score") == score
        assert ann.race(race, "rematch")["id"] == ben.race(race)["rematch"]
        race = ben.race(race, "rematch")
        assert (race["status"], column(race, "score")) == ("countdown", score)
    assert boards[0] != boards[1]


def test_a_rematch_that_was_called_off_is_no_longer_offered(clock, ann, ben):
    race = ready_race(ann, ben, time_limit_s=5)
    clock.shift(10)
    ann.race(ann.race(race, "rematch"), "leave")
    assert ben.race(race)["rematch"] is None
    assert ben.race(race, "rematch")["id"] == ann.race(race)["rematch"]
    clock.shift(1800)
    assert ann.race(race)["rematch"] is None


def test_a_rematch_of_three_waits_a_moment_for_the_third(clock, ann, ben):
    race = ready_race(ann, ben, Caller(), time_limit_s=5)
    clock.shift(10)
    ann.race(race, "rematch")
    race = ben.race(race, "rematch")
    assert race["status"] == "waiting"
    clock.shift(20)
    assert ann.race(race)["status"] == "countdown"


@pytest.mark.django_db(transaction=True)
def test_two_take_the_last_seat_at_once(at_once, ann):
    race = ann.new_race()
    replies = at_once(
        *(partial(Caller().send, "POST", f"/races/{race['id']}/join") for _ in range(4))
    )
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    assert len(ann.race(race)["racers"]) == 2


@pytest.mark.django_db(transaction=True)
def test_two_wins_together_then_both_press_rematch_at_once(at_once, clock, ann, ben):
    race = ready_race(ann, ben)
    clock.shift(30)
    at_once(*(partial(racer.move, racer.race_attempt(race), *LINE) for racer in (ann, ben)))
    assert Race.objects.get().is_closed
    assert column(ann.race(race), "place") == [1, 1]
    one, other = at_once(partial(ann.race, race, "rematch"), partial(ben.race, race, "rematch"))
    assert (one["id"], Race.objects.count()) == (other["id"], 2)
    assert ann.race(one)["status"] == "countdown"


def test_a_code_is_found_however_a_keyboard_spells_it(ann):
    race = ann.new_race()
    full_width = "".join(chr(ord(letter) + 0xFEE0) for letter in race["code"].lower())
    typed = quote(f"{full_width[:3]}\N{EN DASH}{full_width[3:]}\N{ZERO WIDTH SPACE}")
    assert ann.get(f"/race-codes/{typed}")["id"] == race["id"]


def test_the_pages_of_a_long_games_replay_are_charged_by_its_size(clock, ann, ben, client):
    race = ready_race(ann, ben)
    clock.shift(3)
    ann.move(ann.race_attempt(race), *["draw"] * 1000)
    ben.race(race, "leave")
    replay = ann.race(race, "leave")["racers"][0]["replay"]
    pages = (f"/replay/{replay}", f"/race/{race['id']}/replays")
    LONG_GAMES.spend("127.0.0.1", cost=LONG_GAMES.count - 2)
    assert [client.get(page).status_code for page in pages * 2] == [200, 200, 429, 429]
