"""`faceup bot file.py:function`"""

import sys

import pytest

from faceup_lab.cli import main

SOURCE = """
from tests.client.bots import solver as wins

def raises(attempt):
    return {}["luck"]

def cheats(attempt):
    return "KS-12"

def exits(attempt):
    raise SystemExit(0)
"""


@pytest.fixture
def run(site, client, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FACEUP_TOKEN", client.token)
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "mine.py").write_text(SOURCE)

    def run(*arguments):
        main(["bot", "--url", site.url, *arguments])
        return capsys.readouterr().out

    return run


@pytest.mark.slow
def test_one_function_plays_the_daily_a_race_and_a_tournament(site, client, run):
    assert "Rank" in run("daily", "--game", "saratoga", "mine.py:wins")
    assert "place 1 of 2" in run("race", "mine.py:wins", "--game", "saratoga", "--house", "easy")
    cup = client.create_tournament("Cup", "saratoga", deals=2, duration_s=600)
    site.call("deal_secret", cup.id)
    assert "Won 2 of 2" in run("tournament", "--join", cup.url, "mine.py:wins", "--delay", "0.001")


def test_a_bot_that_raises_is_traced_and_its_daily_stays_in_play(client, run, capsys):
    with pytest.raises(SystemExit, match=r"raises raised KeyError: 'luck' \(mine.py, line 5\)"):
        run("daily", "--game", "saratoga", "mine.py:raises")
    assert 'return {}["luck"]' in capsys.readouterr().err
    assert [attempt.status for attempt in client.attempts()] == ["playing"]


def test_a_bot_that_exits_does_not_pass_for_a_win(run):
    with pytest.raises(SystemExit, match="exits raised SystemExit: 0"):
        run("daily", "--game", "saratoga", "mine.py:exits")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "complaint"), [("raises", "raised KeyError"), ("cheats", "refused a move of mine.py")]
)
def test_a_bot_that_fails_in_a_race_keeps_no_rival_waiting(client, run, bot, complaint):
    with pytest.raises(SystemExit, match=complaint):
        run("race", "--game", "saratoga", "--house", "easy", f"mine.py:{bot}")
    assert [attempt.status for attempt in client.attempts()] == ["resigned"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [(["mine.py:win"], "has no win"), (["greedy", "--shorten", "1"], "is for the built-in solver")],
)
def test_a_wrong_bot_starts_no_clock(client, run, arguments, complaint):
    with pytest.raises(SystemExit, match=complaint):
        run("daily", "--game", "saratoga", *arguments)
    assert list(client.attempts()) == []
