import re
from datetime import timedelta
from itertools import pairwise

from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.deals import best_line
from tests.support.scenes import known_daily


def test_the_house_bot_is_labelled_paced_and_makes_real_moves(clock, ann):
    times = []
    for level in ("hard", "medium", "easy"):
        queued = ann.quick()
        race = ann.new_race(opponent=f"house-{level}")
        assert (race["status"], race["rated"], ann.race(queued)["status"]) == (
            "countdown",
            False,
            "cancelled",
        )
        clock.shift(60)
        bot = ann.race(race)["racers"][1]
        assert (bot["kind"], bot["player"]["bot"], bot["connected"]) == ("house", True, True)
        assert 0 < bot["moves"] < 70
        clock.shift(3600)
        bot = ann.race(race)["racers"][1]
        moments = [action["ms"] for action in ann.get(f"/replays/{bot['replay']}")["actions"]]
        assert (bot["status"], bot["place"], bot["elapsed_ms"]) == ("won", 1, moments[-1])
        assert all(earlier < later for earlier, later in pairwise(moments))
        times.append(bot["elapsed_ms"])
    assert times == sorted(times)


def test_beating_the_house_bot_ends_the_race_and_a_rematch_starts_at_once(clock, ann):
    race = ann.new_race(opponent="house-easy")
    clock.shift(40)
    ann.move(ann.race_attempt(race), *best_line("saratoga"))
    assert [racer["place"] for racer in ann.race(race)["racers"]] == [1, 2]
    again = ann.race(race, "rematch")
    assert (again["status"], again["kind"], again["racers"][0]["score"]) == (
        "countdown",
        "house",
        1,
    )


def test_nobody_can_pass_for_the_house(ann):
    assert ann.refused("PATCH", "/me", {"name": "house BOT (hard)"})["field"] == "name"


def test_a_ghost_is_anothers_win_on_an_unseen_final_deal_at_its_true_pace(clock, ann, ben):
    line, wanted = (
        known_daily("saratoga", NOON.date(), "7"),
        {"game": "saratoga", "opponent": "ghost"},
    )
    attempt, has_seen_it = ben.start(daily="today"), Caller(bot=False)
    has_seen_it.start(daily="today")
    for moves in (line[:10], line[10:]):
        clock.shift(20)
        attempt = ben.move(attempt, *moves)
    assert ann.refused("POST", "/races", wanted)["status"] == 404
    clock.shift(timedelta(1))
    for player in (ben, has_seen_it):
        assert player.refused("POST", "/races", wanted)["status"] == 404

    race, seen = ann.new_race(opponent="ghost"), []
    for seconds in (22.9, 0.2, 20):
        clock.shift(seconds)
        ghost = ann.race(race)["racers"][1]
        seen.append(ghost["moves"])
    assert (seen, ghost["elapsed_ms"]) == ([0, 10, len(line)], 40_000)
    assert (ghost["kind"], ghost["recording_of"]["name"]) == ("ghost", "Ben")
    assert ann.get("/dailies/saratoga/2030-03-13")["seed"] == "7"


def test_the_hub_offers_a_ghost_only_for_a_game_that_has_one(clock, ben, client):
    assert "data-has-ghost" not in client.get("/race").text
    attempt = ben.start(seed="7")
    clock.shift(60)
    ben.move(attempt, *best_line("saratoga", "7"))
    assert re.findall(r'value="([\w-]+)"[^>]*data-has-ghost', client.get("/race").text) == [
        "saratoga"
    ]
