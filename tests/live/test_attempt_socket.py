import json

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.callers import Caller
from tests.support.deals import best_line

pytestmark = pytest.mark.both_stacks


@pytest.fixture
def seated(site):
    bot = Caller(site.url)
    return bot, f"/attempts/{bot.start(seed=1)['id']}"


def test_a_whole_game_pipelined_is_answered_in_order(seated):
    bot, path = seated
    line = ["draw"] * 99 + best_line("saratoga")
    with bot.socket(path, max_queue=None) as socket:
        assert socket.receive()["attempt"]["line"] == []
        for version, move in enumerate(line):
            socket.send("moves", version=version, moves=[move])
        replies = [socket.receive()["attempt"] for _ in line]
    assert [reply["version"] for reply in replies] == list(range(1, len(line) + 1))
    assert replies[-1]["status"] == "won"


def test_after_a_refusal_nothing_lands_until_a_sync(seated):
    bot, path = seated
    with bot.socket(path) as socket:
        socket.receive()
        socket.send("moves", version=0, moves=["KC-F"])
        socket.send("moves", version=0, moves=["draw"])
        assert [socket.receive()["error"]["code"] for _ in range(2)] == [
            "illegal_move",
            "version_conflict",
        ]
        socket.send("sync")
        assert socket.receive()["attempt"]["version"] == 0
        socket.send("moves", version=0, moves=["draw"])
        assert socket.receive()["attempt"]["version"] == 1


def test_a_bad_frame_gets_a_coded_error_and_the_socket_lives(seated):
    bot, path = seated
    frames = [
        "{",
        "[]",
        "",
        b"",
        b"\xff",
        '{"type": {}}',
        '{"type": "fly"}',
        '{"type": "moves"}',
        " " * 70_000,
    ]
    with bot.socket(path) as socket:
        socket.receive()
        for frame in frames:
            socket.connection.send(frame)
        assert [socket.receive()["error"]["code"] for _ in frames] == ["invalid_request"] * 8 + [
            "too_large"
        ]
        socket.send("ping")
        assert socket.receive()["type"] == "pong"
    assert bot.get(path)["version"] == 0


def turned_away(caller, path, **options):
    with pytest.raises(InvalidStatus) as refusal, caller.socket(path, **options):
        pass
    return json.loads(refusal.value.response.body)["error"]["code"]


def test_who_may_open_a_socket(site, seated):
    _, path = seated
    stranger = Caller(site.url)
    assert turned_away(stranger, path) == turned_away(stranger, "/nothing") == "not_found"
    stranger.headers = {}
    assert turned_away(stranger, path) == "not_authenticated"


def test_a_cookie_works_only_from_our_own_origin(site, seated):
    guest, _ = seated
    with httpx.Client(base_url=site.url) as browser:
        browser.get("/")
        browser.post("/api/v1/guests", headers={"X-CSRFToken": browser.cookies["faceup_csrf"]})
        cookie = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
        guest.headers = {"Cookie": cookie, "X-CSRFToken": browser.cookies["faceup_csrf"]}
    path = f"/attempts/{guest.start(seed=1)['id']}"
    for origin in ("http://elsewhere.example", "http://127.0.0.1:1", "null", None):
        assert turned_away(guest, path, origin=origin) == "csrf_failed"
    with guest.socket(path, origin=site.url) as socket:
        assert socket.receive()["type"] == "attempt"
