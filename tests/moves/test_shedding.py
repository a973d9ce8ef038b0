"""A real process with no room for anything but moves, and a race with a crowd at it."""

from contextlib import ExitStack, suppress

import httpx
import pytest
from django.db import IntegrityError, connection, transaction
from prometheus_client import REGISTRY
from websockets.exceptions import InvalidStatus

from accounts.models import Player
from common.http import admission
from common.http.priorities import Priority
from config.middleware.load_shedding import priority_of_request
from races import rooms
from tests.moves.helpers import log, post, send
from tests.support.callers import Caller
from tests.support.tools import eventually
from tests.tournaments.helpers import entered


def priority_for(caller, path):
    headers = [(b"authorization", caller.headers["Authorization"].encode())]
    return priority_of_request({"method": "GET", "path": path, "headers": headers})


def turned_away():
    return [
        REGISTRY.get_sample_value("faceup_turned_away_total", {"need": each}) for each in Priority
    ]


@pytest.mark.both_stacks
def test_a_full_site_takes_moves_says_that_it_is_busy_and_recovers(url, seat, monkeypatch, caplog):
    ann = Caller(url)
    attempt = ann.start(seed=9)
    socket, before = seat(ann, f"/attempts/{attempt['id']}"), turned_away()
    monkeypatch.setattr(admission, "LOG_INTERVAL_S", 1)
    monkeypatch.setattr(admission, "_log", admission._BusyLog())
    with monkeypatch.context() as full:
        full.setattr(admission, "MAX_ACTIVE", 0)
        full.setattr(admission, "MAX_WAIT_S", dict.fromkeys(Priority, 0))
        assert send(socket, 0, "draw")["version"] == 1
        assert post(ann, {**attempt, "version": 1}, "draw")["version"] == 2
        assert httpx.get(f"{url}/healthz").status_code == 200

        refused = ann.send("POST", "/attempts", {"game": "saratoga", "seed": 1})
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "5")
        assert refused.json()["error"].items() >= {"code": "unavailable", "busy": True}.items()
        assert refused.headers["Access-Control-Allow-Origin"] == "*"
        page, form = httpx.get(f"{url}/"), httpx.post(f"{url}/account/sign-in")
        assert (page.status_code, page.headers["Refresh"]) == (503, page.headers["Retry-After"])
        assert "The site is busy" in page.text
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert ("Refresh" in form.headers, "Nothing was saved" in form.text) == (False, True)
        assert httpx.get(f"{url}/watch").headers["Retry-After"] == "15"
        with pytest.raises(InvalidStatus) as handshake, ann.socket(f"/attempts/{attempt['id']}"):
            pass
        assert handshake.value.response.headers["Retry-After"] == "2"

    assert [now - then for now, then in zip(turned_away(), before, strict=True)] == [1, 2, 1, 1]
    assert (len(ann.get("/attempts")["results"]), log(attempt)) == (1, ["draw", "draw"])
    assert httpx.get(f"{url}/").status_code == 200
    eventually(lambda: "The site is no longer busy" in caplog.messages)
    assert "The site is busy, and has begun to turn requests away" in caplog.messages
    assert any("'pages': 1" in message for message in caplog.messages)


def test_a_tournaments_entrants_come_before_its_readers_until_just_after_its_end(clock, db):
    player, entrant, reader = people = [Caller() for _ in range(3)]
    cup = entered(player, entrant)
    player.tournament(cup, "next")
    reader.tournament(cup)
    clock.shift(1200)
    page = f"/tournaments/{cup['id']}"
    for path in (page, f"{page}/standings", f"/api/v1{page}", f"/api/v1{page}/standings"):
        assert [priority_for(each, path) for each in people] == ["play", "new_games", "pages"]
    assert priority_for(player, "/api/v1/tournaments/another") is Priority.PAGES
    clock.shift(601)
    assert priority_for(player, page) is Priority.PAGES


def test_a_spectator_is_turned_away_where_a_racer_is_let_back_in(url, seat, race_of, monkeypatch):
    ann, ben, fan = Caller(url), Caller(url), Caller(url)
    path = f"/races/{race_of(ann, ben)['id']}"
    seat(ann, path)
    assert priority_for(ann, f"/api/v1{path}") is Priority.PLAY
    assert priority_for(fan, f"/api/v1{path}") is Priority.WATCHING

    # One turn that is not for play is given, and the next is an hour off.
    monkeypatch.setattr(admission, "lateness_s", lambda: 7200)
    monkeypatch.setattr(admission, "_MAX_PAUSE_S", 3600)
    monkeypatch.setitem(admission.MAX_WAIT_S, Priority.WATCHING, 0)
    fan.get("/me")
    with pytest.raises(InvalidStatus, match="503"), fan.socket(path):
        pass
    assert send(seat(ben, path), 0, "draw")["version"] == 1


@pytest.mark.both_stacks
def test_a_crowd_shares_one_reading_and_all_see_the_last_move(url, seat, race_of, monkeypatch):
    ann, fan, readers, read = Caller(url), Caller(url), [], rooms._read_state
    path = f"/races/{race_of(ann, Caller())['id']}"
    racer = seat(ann, path)
    monkeypatch.setattr(rooms, "CROWD", 2)
    monkeypatch.setattr(rooms, "_read_state", lambda *at: readers.extend(at[1]) or read(*at))
    with ExitStack() as sockets:
        crowd = []
        for _ in range(9):
            crowd.append(sockets.enter_context(fan.socket(path)))
            assert crowd[-1].receive()["race"]["viewer"] == fan.id
        assert readers.count(fan.id) == 2
        for version in range(5):
            send(racer, version, "draw")
        for each in crowd:
            each.until(lambda frame: frame["race"]["racers"][0]["moves"] == 5)
        ann.race({"id": path.split("/")[-1]}, "leave")
        for each in crowd:
            each.until(lambda frame: frame["race"]["racers"][0]["status"] == "resigned")


def test_however_a_write_ends_the_next_writer_gets_the_lock(meanwhile):
    def add(name):
        return Player.objects.create(name=name, name_key=name)

    def twice_in_a_transaction():
        with transaction.atomic():
            add("ben"), add("ben")

    def closed_midway():
        with transaction.atomic():
            add("cat")
            connection.close()

    add("ann")
    for number, write in enumerate((lambda: add("ann"), twice_in_a_transaction, closed_midway)):
        with suppress(IntegrityError):
            write()
        meanwhile(lambda number=number: add(f"next {number}")).result(10)
    names = Player.objects.filter(bot=False).values_list("name", flat=True)
    assert sorted(names) == ["ann", "next 0", "next 1", "next 2"]
