import json
import os
import re
import signal
import stat
import subprocess
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest

from faceup_client import Client
from faceup_lab.cli import main
from tests.client.bots import new_name, quitter
from tests.client.canned import canned, refusal
from tests.support.tools import free_port, script


@pytest.fixture
def tokens(tmp_path):
    return tmp_path / "kept" / "tokens.jsonl"


@pytest.fixture
def run(tokens, capsys):
    def run(url, *arguments):
        main(["bot", "--url", url, "--token-file", str(tokens), *arguments])
        return capsys.readouterr().out

    return run


@pytest.fixture
def launch(site, tokens):
    with ExitStack() as running:

        def launch(*arguments, what="race"):
            command = [script("faceup"), "bot", "--url", site.url, "--token-file", tokens, what]
            process = subprocess.Popen([*command, *arguments], stdout=subprocess.PIPE, text=True)
            running.enter_context(process)
            running.callback(process.kill)
            return process

        yield launch


def saved(tokens):
    return [json.loads(line) for line in tokens.read_text().splitlines()]


def read_until(process, pattern):
    return next(filter(None, (re.search(pattern, line) for line in process.stdout)))


@pytest.mark.slow
def test_it_wins_two_dailies_as_one_remembered_player(site, run, tokens):
    first = run(site.url, "daily")  # in the featured game
    second = run(f"{site.url}/", "daily", "--game", "bakers-dozen", "--shorten", "0.2")
    again = run(site.url, "daily", "--game", "saratoga")
    (entry,) = saved(tokens)
    assert stat.S_IMODE(tokens.stat().st_mode) == 0o600
    assert entry["token"] not in first
    with Client(site.url, entry["token"]) as client:
        assert f"Rank {client.standing('saratoga').rank} by time in the bots' league." in first
        row = client.standing("bakers-dozen", by="moves")
    assert f"Rank {row.rank} by moves in the bots' league, with {row.moves}." in second
    assert "Only the day's first attempt is ranked by time." in again


def test_it_wins_a_daily_whose_cards_it_must_find_out(site, run):
    assert "by time in the bots' league." in run(site.url, "daily", "--game", "klondike")


def test_a_dead_token_is_replaced_and_other_sites_keep_theirs(site, run, tokens):
    other = {"url": "http://127.0.0.1:1", "name": "Elsewhere", "token": "theirs"}
    dead = {"url": site.url, "name": "Gone", "token": "dead"}
    tokens.parent.mkdir()
    tokens.write_text(f"{json.dumps(other)}\n{json.dumps(dead)}")
    assert "no longer knows the saved token of Gone" in run(site.url, "daily", "--game", "saratoga")
    assert "Sign" not in run(site.url, "daily", "--game", "saratoga")
    assert (saved(tokens)[0], stat.S_IMODE(tokens.stat().st_mode)) == (other, 0o600)


def test_it_resumes_the_daily_of_a_given_token(site, run, tokens, client, monkeypatch):
    attempt = client.start_daily("bakers-dozen")
    while attempt.legal_moves and attempt.moves < 40:
        attempt = client.move(attempt, attempt.legal_moves[-1])
    monkeypatch.setenv("FACEUP_TOKEN", client.token)
    run(site.url, "daily", "--game", "bakers-dozen", "--delay", "0.001")
    assert (client.attempt(attempt.id).status, tokens.exists()) == ("won", False)
    monkeypatch.setenv("FACEUP_TOKEN", "dead")
    with pytest.raises(SystemExit, match="does not know the token in FACEUP_TOKEN"):
        run(site.url, "daily", "--game", "bakers-dozen")


def test_it_beats_the_house_bot(site, run):
    said = run(site.url, "race", "--game", "saratoga", "--house", "easy")
    assert "Racing House bot (easy)" in said
    assert said.endswith("Finished in place 1 of 2.\n")


@pytest.mark.slow
def test_two_named_bots_meet_in_a_quick_match(launch, tokens):
    names = new_name(), new_name()
    bots = [launch("--game", "saratoga", "--name", name) for name in names]
    for bot, rival in zip(bots, reversed(names), strict=True):
        said = bot.communicate(timeout=300)[0]
        assert (bot.returncode, f"Racing {rival}" in said) == (0, True)
        assert re.search(r"Finished in place [12] of 2", said)
    assert {entry["name"] for entry in saved(tokens)} == set(names)


@pytest.mark.slow
def test_it_joins_by_code_and_checks_the_game(site, run, launch, client):
    race = client.create_race("bakers-dozen")
    with pytest.raises(SystemExit, match="that race is of bakers-dozen, not saratoga"):
        run(site.url, "race", "--join", race.url, "--game", "saratoga")
    bot = launch("--join", race.code)
    read_until(bot, "Waiting for the others")
    client.play_race(race, quitter)
    assert bot.communicate(timeout=60)[0].endswith("Finished in place 1 of 2.\n")


@pytest.mark.slow
def test_ctrl_c_gives_up_its_seat(launch, client):
    bot = launch("--game", "saratoga", "--invite")
    link = read_until(bot, r"http://\S+/race/\w+")[0]
    os.kill(bot.pid, signal.SIGINT)
    assert (bot.wait(60), client.race(link).status) == (130, "cancelled")


def test_it_resumes_a_tournament_and_says_where_it_stands(site, run, client, monkeypatch):
    cup = client.create_tournament("Cup", "saratoga", deals=3, duration_s=600)
    site.call("deal_secret", cup.id)
    client.resign(client.next_deal(client.join_tournament(cup)))
    client.move(client.next_deal(cup), "draw")
    monkeypatch.setenv("FACEUP_TOKEN", client.token)
    said = run(site.url, "tournament", "--join", cup.url)
    assert re.findall(r"Deal (\d): (\w+)", said) == [("2", "won"), ("3", "won")]
    assert re.search(r"Won 2 of 3 in .*\nRank 1 of 1 so far", said)
    client.cancel_tournament(cup)
    with pytest.raises(SystemExit, match="was cancelled"):
        run(site.url, "tournament", "--join", cup.id)


@pytest.mark.slow
def test_it_follows_a_clubs_invitation_and_waits_for_admission_and_the_start(launch, client):
    club = client.create_club("The Lab")
    terms = {"club": club, "starts_at": datetime.now(UTC) + timedelta(hours=1)}
    cup = client.create_tournament("Cup", "saratoga", deals=2, duration_s=600, **terms)
    bot = launch("--join", f"{club.invitation_url}?tournament={cup.id}", what="tournament")
    read_until(bot, "Waiting for an admin of The Lab")
    (asking,) = (member for member in client.members(club) if member.role == "pending")
    client.set_role(club, asking.player, "member")
    read_until(bot, "Waiting for the start")
    client.edit_tournament(cup, starts_at=None)
    assert "Won 2 of 2" in bot.communicate(timeout=120)[0]


@pytest.mark.slow
def test_it_plays_each_round_of_a_season_until_that_is_over(site, launch, client):
    club = client.create_club("The Lab", approval=False)
    season = client.create_season(club, "League", "saratoga", every="day", rounds=3)
    site.call("deal_secret", season.tournament)
    bot = launch("--join", club.invitation_url, what="season")
    read_until(bot, "Deal 1: won")
    client.resign(client.next_deal(first := next(client.season_rounds(season))))
    assert (first.season, first.round) == (season.id, 1)
    site.call("end_round", first.id)
    read_until(bot, "Round 2: ")
    assert client.end_season(season).status == "finished"
    assert bot.communicate(timeout=60)[0].endswith("Rank 1, with 100 points.\n")
    assert [row.points for row in client.season_standings(season)] == [100, 50]
    assert client.season_standing(client.season(season.url)).rank == 2
    following = client.next_season(season)
    assert client.cancel_season(following).status == "cancelled"
    assert [each.id for each in client.seasons(club)] == [following.id, season.id]


@pytest.mark.slow
def test_it_opens_a_match_or_enters_the_sites_own(site, run):
    said = run(site.url, "tournament", "--invite", "--game", "saratoga", "--deals", "1")
    assert re.search(r"between bots at http\S+/tournaments/\w+\n.*\nWon 1 of 1", said)
    assert re.search(r"Entered (Weekly Open|Daily Sprint)", run(site.url, "tournament"))


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("localhost:8000", "is not a site's address, such as http://"),
        ("http://127.0.0.1:port", "is not a URL"),
        ("http://127.0.0.1:{unused}", "No reply from .* Check that --url"),
        ("{site}/daily/saratoga", "Check that --url"),
    ],
)
def test_a_wrong_url_is_named(site, run, url, complaint):
    with pytest.raises(SystemExit, match=complaint):
        run(url.format(site=site.url, unused=free_port()), "daily", "--game", "saratoga")


def test_a_servers_words_cannot_steer_the_terminal(run):
    reply = refusal(400, "invalid_request", "Zoë\x1b[2J\n")
    with canned(reply) as (url, _), pytest.raises(SystemExit) as caught:
        run(url, "daily", "--game", "saratoga")
    assert caught.value.code == r"faceup: Zoë\x1b[2J\n"


def test_a_file_of_something_else_is_left_alone(site, run, tokens):
    tokens.parent.mkdir()
    tokens.write_text("my notes")
    with pytest.raises(SystemExit, match=r"line 1 of .* is not a saved token"):
        run(site.url, "daily", "--game", "saratoga")
    assert tokens.read_text() == "my notes"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["race"], "choose a game"),
        (["daily", "--game", "saratoga", "--invite"], "are for a race"),
        (["season"], "takes --join"),
        (["tournament", "--invite"], "choose a game"),
        (["tournament", "--house", "easy"], "is for a race"),
        (["tournament", "--deals", "3"], "are for tournament --invite"),
        (["tournament", "--invite", "--game", "saratoga", "--deals", "0"], "deals"),
        (["tournament", "--join", "http://127.0.0.1/join/abc"], "that link is to a club"),
    ],
)
def test_options_that_do_not_fit_are_named(site, run, arguments, complaint):
    with pytest.raises(SystemExit, match=complaint):
        run(site.url, *arguments)
