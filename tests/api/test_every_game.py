"""Whatever is declared gets the whole product. A new game needs no line here."""

from datetime import timedelta

import pytest

from faceup_engine import GAMES
from faceup_lab.cli import main
from games.models import Attempt
from leaderboards.services.tally import tally
from tests.conftest import NOON
from tests.support.callers import Caller, ready_race
from tests.support.deals import seeds_with_lines
from tests.support.scenes import deal_known, known_daily, reserve_known, winning_line_of

pytestmark = [pytest.mark.parametrize("game", GAMES), pytest.mark.usefixtures("bot")]


@pytest.fixture
def ann(clock):
    return Caller(name="Ann", bot=False)


@pytest.fixture
def ben(clock):
    return Caller(name="Ben", bot=False)


@pytest.fixture
def win(clock, django_capture_on_commit_callbacks):
    def win(player, attempt):
        line = winning_line_of(attempt["id"])
        clock.shift(30)
        with django_capture_on_commit_callbacks(execute=True):
            won = player.move(attempt, *line[:20], *["undo"] * 20, *line)
        assert won["status"] == "won"
        return won

    return win


@pytest.fixture
def verify(tmp_path, capsys):
    def verify(text):
        (path := tmp_path / "games.jsonl").write_text(text)
        main(["verify", str(path)])
        return capsys.readouterr().out

    return verify


def test_a_daily_is_ranked_verified_and_raced_as_a_ghost(clock, ann, ben, game, win, verify):
    line, club = known_daily(game, NOON.date()), ann.ok("POST", "/clubs", {"name": "Office"})
    won = win(ann, ann.start(game, daily="today"))
    tally(won["id"])
    assert ann.get(f"/leaderboards/{game}/today?by=moves")["me"]["moves"] == len(line)
    assert ann.get(f"/clubs/{club['id']}/leaderboards/{game}/today")["me"]["rank"] == 1
    assert ann.get("/me")["streaks"][game]["current"] == 1

    clock.shift(timedelta(1))
    assert "Verified 2 results" in verify(
        ben.download(f"/dailies/{game}/{NOON.date()}/results.jsonl")
    )
    replay = ben.get(f"/replays/{Attempt.objects.get(pk=won['id']).replay_id}")
    assert [action["action"] for action in replay["actions"]][40:] == line
    race = ben.new_race(game, opponent="ghost")
    clock.shift(3600)
    assert ben.race(race)["racers"][1]["elapsed_ms"] == won["elapsed_ms"]


def test_a_friend_and_the_house_can_be_raced(clock, ann, ben, game, win):
    reserve_known(game, *seeds_with_lines(game)[:6])
    race = ready_race(ann, ben, game=game)
    clock.shift(4)
    win(ben, ben.race_attempt(race))
    assert [racer["place"] for racer in ann.race(race, "leave")["racers"]] == [2, 1]

    race = ann.new_race(game, opponent="house-hard")
    clock.shift(3600)
    assert ann.race(race)["racers"][1]["status"] == "won"


def test_a_tournament_is_played_and_verified(clock, ann, game, win, verify):
    tournament = ann.new_tournament(game=game, deals=1)
    deal_known(tournament["id"])
    ann.tournament(tournament, "join")
    win(ann, ann.tournament(tournament, "next"))
    clock.shift(3600)
    assert ann.standings(tournament)["results"][0]["wins"] == 1
    assert "1 game" in verify(ann.download(f"/tournaments/{tournament['id']}/results.jsonl"))
