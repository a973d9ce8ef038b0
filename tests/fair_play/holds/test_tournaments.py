import csv
import io
import json

import pytest

from accounts.models import Player
from faceup_lab.cli import main
from fair_play import selectors
from games.models import Attempt
from tests.fair_play.holds.conftest import assert_a_rebuild_changes_nothing, state
from tests.pages.reading import text_of
from tests.support.people import Person
from tests.tournaments.helpers import club_of, entered, table
from tournaments import rooms
from tournaments.models import Tournament
from tournaments.services.clearing import clear_deleted_clubs

pytestmark = pytest.mark.both_stacks


def play(referee, entrant, cup, seconds=60, **how):
    return referee.finish(entrant, entrant.tournament(cup, "next"), seconds, **how)


def games(row):
    return [(game["deal"], game["status"], game["counts"]) for game in row["games"]]


def test_a_win_is_in_play_until_examined_and_then_held_out_of_others_sight(referee, people):
    ann, ben, _ = people
    cup = entered(ann, ben)
    play(referee, ann, cup)
    sly = play(referee, ben, cup, 30, cheats=True, is_examined=False)
    assert table(ann, cup, "wins", "home") == [(1, "Ann", 1, 52), (2, "Ben", 0, 0)]
    (shown,) = ann.standings(cup)["results"][1]["games"]
    assert (shown["status"], shown["elapsed_ms"]) == ("playing", None)
    assert ben.tournament(cup)["entry"]["attempt"] is None

    play(referee, ben, cup, 90)
    assert state(ben, sly) == "held"
    viewer = Player.objects.get(pk=ann.id)
    projected = rooms.Snapshot(cup["id"], [ann.id]).frame_for(viewer, "")["results"]
    assert games(projected[1]) == games(ann.standings(cup)["results"][1]) == [(2, "won", True)]
    assert games(ben.standings(cup)["me"]) == [(1, "won", False), (2, "won", True)]
    assert_a_rebuild_changes_nothing()
    assert table(ann, cup, "elapsed_ms") == [(1, "Ann", 60_000), (2, "Ben", 90_000)]


def test_the_end_examines_what_is_left_and_the_files_verify(referee, people, clock, tmp_path):
    ann, ben = people[0], Person()
    cup = entered(ann, ben)
    sly = play(referee, ben, cup, 37, cheats=True, is_examined=False)
    play(referee, ben, cup, 90, is_examined=False)
    clock.shift(1200)

    def published():
        text = ann.download(f"/tournaments/{cup['id']}/results.jsonl")
        (file := tmp_path / "results.jsonl").write_text(text)
        assert not main(["verify", str(file)])
        row = next(
            csv.DictReader(io.StringIO(ann.download(f"/tournaments/{cup['id']}/results.csv")))
        )
        deals = [each["deal"] for each in map(json.loads, text.splitlines()) if "line" in each]
        return deals, row["wins"], row["deal_1_elapsed_ms"], row["deal_2_elapsed_ms"]

    assert published() == ([2], "1", "", "90000")
    assert "not counted" in text_of(ben.page(f"/tournaments/{cup['id']}"))
    assert "not counted" not in text_of(Person().page(f"/tournaments/{cup['id']}"))
    referee.decide(sly, True, Tournament.objects.get(pk=cup["id"]), by=ann)
    assert published() == ([1, 2], "2", "37000", "90000")


def test_organisers_have_the_last_word_and_the_host_has_it_where_they_are_silent(referee, people):
    ann, ben, cat = people
    club_id = club_of(cat, ann, ben)
    cup = entered(cat, ann, ben, club=club_id)
    Tournament.objects.update(creator=ann.id)
    scope, win = Tournament.objects.get(pk=cup["id"]), play(referee, ben, cup)
    assert selectors.scopes_of(Attempt.objects.get(pk=win["id"])) == [None, scope]
    for counts, where, by, wins in (
        (False, None, None, 0),
        (True, scope, ann, 1),
        (None, scope, cat, 0),
        (True, None, None, 1),
        (False, scope, cat, 0),
    ):
        referee.decide(win, counts, where, by)
        assert ben.standings(cup)["me"]["wins"] == wins
        assert state(ben, win) == ("clear" if wins else "held")
        assert bool(selectors.open_to_appeal(Attempt.objects.get(pk=win["id"]))) != wins
    assert_a_rebuild_changes_nothing()

    assert cat.send("DELETE", f"/clubs/{club_id}").status_code == 204
    clear_deleted_clubs()
    assert state(ben, win) == "clear"
