"""What becomes of a race when a racer is deleted, signs in, or resigns behind a winner."""

from datetime import UTC, datetime

from accounts.models import Player
from accounts.services import erasure, players
from games.models import Attempt
from leaderboards.selectors import statistics
from tests.races.helpers import places, send_home, sign_in
from tests.support.callers import Caller


def test_a_deletion_that_is_cut_short_shows_nothing_of_the_racer(beat, ann, ben, monkeypatch):
    race = beat(ann, ben)
    assert ben.race(race)["racers"][0]["replay"]
    monkeypatch.setattr(erasure, "erase", lambda player: None)
    players.delete(Player.objects.get(pk=ann.id))
    row = ben.race(race)["racers"][0]
    assert (row["player"]["id"], row["replay"]) == ("", None)


def test_a_guests_game_ends_when_they_sign_in_as_their_rival(start, ann, ben):
    game = send_home(ann, start(ann, ben), 2)
    sign_in(ann, ben)
    assert Attempt.objects.get(pk=game["id"]).status == "expired"


def test_second_place_ahead_of_an_absent_rival_is_still_a_lost_game(clock, start):
    winner, second, _ = racers = [Caller() for _ in range(3)]
    race = start(*racers)
    clock.shift(30)
    send_home(second, race, 5)
    send_home(winner, race)
    clock.shift(31)
    assert places(second.race(race, "leave"))[1] == (2, "others_away")
    totals = statistics.totals(Player.objects.get(pk=second.id), datetime.now(UTC))
    assert totals["saratoga"].fair_tries == 1
