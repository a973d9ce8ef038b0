import json
import signal
import stat
import subprocess
from pathlib import Path

import httpx
import pytest

from faceup_engine.variants import GAMES
from faceup_lab.cli import main
from games.services import dailies
from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.deals import reference, winning_line
from tests.support.site import Site
from tests.support.tools import eventually, script


@pytest.mark.both_stacks
@pytest.mark.parametrize("game", GAMES)
def test_a_bot_wins_the_daily_and_a_real_worker_ranks_it(site, game):
    bot = Caller(site.url)
    attempt = bot.start(game, daily="today")
    won = bot.move(attempt, *winning_line(game, attempt["board"]))
    row = eventually(lambda: bot.get(f"/leaderboards/{game}/today?league=bots")["me"])
    assert (row["moves"], row["elapsed_ms"]) == (won["moves"], won["elapsed_ms"])


@pytest.mark.slow
@pytest.mark.both_stacks
def test_the_schedule_prepares_a_week_unasked():
    """All but its last day are given. tests/api/test_preparation.py makes a whole week.

    Two games are offered, since a busy machine's spare time would take long to come to nine.
    """
    site = Site(is_new=True, FACEUP_GAMES="bakers-dozen,klondike")
    site.create_tables()
    site.call("stock_up", dailies.DAYS_AHEAD)
    assert site.call("tests.operations.contents.count_dailies") == 7 * len(GAMES)
    with site:
        wanted = 7 * len(GAMES) + 2
        assert eventually(
            lambda: site.call("tests.operations.contents.count_dailies") >= wanted, 240
        )
        site.assert_no_errors()


@pytest.mark.slow
def test_the_secret_key_is_made_once_and_a_stop_is_clean():
    site = Site()
    key_file = Path(site.environment["FACEUP_DATA_DIR"], "secret-key")
    with site:
        key, bot = key_file.read_text(), Caller(site.url)
        assert stat.S_IMODE(key_file.stat().st_mode) == 0o600
        assert site.call("tests.operations.contents.setting", "DEBUG") is False
        site.web.send_signal(signal.SIGINT)
        assert site.web.wait(30) == 0
        site.start_web()
        assert (key_file.read_text(), bot.get("/me")["id"]) == (key, bot.id)
        site.assert_no_errors()


def test_bodies_as_real_clients_send_them(site):
    url = f"{site.url}/api/v1/players"
    as_form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert httpx.post(url, content=b'{"bot": false}', headers=as_form).json()["bot"] is False
    assert httpx.post(url, headers={"Content-Type": "a/b; x*=nope''%ff"}).status_code == 201
    assert httpx.post(url, content=iter([b'{"bot": ', b"false}"])).json()["bot"] is False
    assert httpx.post(url, content=iter([b" " * 40_000] * 2)).json()["error"]["code"] == "too_large"
    assert httpx.get(site.url, headers={"Host": "elsewhere.example"}).status_code == 400


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ({"DATABASE_URL": "mysql://x/y"}, "DATABASE_URL must look like"),
        ({"REDIS_URL": "localhost"}, "REDIS_URL must look like"),
        ({"FACEUP_RATE_LIMITS": "maybe"}, "FACEUP_RATE_LIMITS must be on or off"),
        ({"FACEUP_HUMAN_MIN_SECONDS": "ten"}, "must be a number of seconds"),
        ({"FACEUP_DATA_DIR": "/dev/null/data"}, "cannot keep data in"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_one_line(setting, complaint):
    command = [script("faceup"), "serve", "--port", "0"]
    done = subprocess.run(
        command, env=Site(**setting).environment, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, complaint in done.stderr, done.stderr.count("\n")) == (1, True, 1)


def test_a_port_in_use_is_explained(site):
    done = subprocess.run(
        [script("faceup"), "serve", "--port", str(site.port)], capture_output=True, text=True
    )
    assert "Try another --host or --port" in done.stderr


def test_faceup_deal(capsys):
    board = reference("saratoga")["1"]["board"]
    main(["deal", "--game", "saratoga", "--seed", "01", "--json"])
    assert json.loads(capsys.readouterr().out) == board
    main(["deal", "--game", "saratoga", "--seed", "1"])
    assert capsys.readouterr().out.splitlines()[:3] == [
        f"Talon: {' '.join(board['stock'])}",
        "3S",
        "5H 8S",
    ]
    with pytest.raises(SystemExit, match="only a-z"):
        main(["deal", "--game", "saratoga", "--seed", "a b"])


def test_a_move_gets_the_same_reply_by_the_short_lane_and_the_long(site):
    """A trailing slash takes it through Django's own handler."""
    bot, stranger = Caller(site.url), Caller(site.url)
    url = f"{site.url}/api/v1/attempts/{bot.start(seed=1)['id']}/moves"
    draw, statuses = b'{"version": 0, "moves": ["draw"]}', []
    for headers, body in [
        (bot.headers, draw),
        (bot.headers, b'{"version": 1, "moves": ["KC-F"]}'),
        (bot.headers, b"{"),
        (stranger.headers, draw),
        ({"Authorization": "Bearer nope"}, draw),
        ({"Authorization": ""}, draw),
        ({**bot.headers, "Host": "elsewhere.example"}, draw),
    ]:
        short, long = (httpx.post(url + end, content=body, headers=headers) for end in ("", "/"))
        assert short.json().get("error") == long.json().get("error")
        assert {**short.headers, "date": ""} == {**long.headers, "date": ""}
        statuses.append(short.status_code)
    assert statuses == [200, 422, 400, 404, 401, 401, 400]


def test_a_start_in_another_zone_keeps_the_open_day_for_servers_and_commands():
    site = Site()
    site.set_clock(NOON)
    site.environment["FACEUP_DAY_ZONE"] = "Kiritimati"
    site.create_tables()
    site.call("games.services.day_zone.keep")
    site.environment["FACEUP_DAY_ZONE"] = "UTC-12"
    with site:
        daily = Caller(site.url).get("/dailies/saratoga/today")
    assert (daily["date"], daily["final_at"]) == ("2030-03-14", "2030-03-14T10:30:00.000Z")
    assert "From 2030-03-18, days open at midnight in Etc/GMT+12." in site.log.read_text()
    code = "from games import calendar; print(calendar.today())"
    assert site.manage("shell", "-v0", "-c", code) == "2030-03-14\n"
