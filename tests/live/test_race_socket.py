import socket as sockets
import time

import pytest

from tests.support.callers import Caller, ready_race
from tests.support.site import Site
from tests.support.tools import eventually, free_port


def snapshot(socket):
    return socket.until(lambda frame: frame["type"] == "attempt")["attempt"]


def race_when(socket, is_wanted):
    return socket.until(lambda frame: frame["type"] == "race" and is_wanted(frame["race"]))["race"]


def play_out(site, urls):
    """One racer makes 200 single moves flat out. The other and a spectator must see the end."""
    runner, rival, spectator = (Caller(site.url) for _ in range(3))
    path = f"/races/{ready_race(runner, rival)['id']}"
    with (
        runner.socket(path, urls[0]) as ours,
        rival.socket(path, urls[1]) as theirs,
        spectator.socket(path, urls[1]) as seats,
    ):
        assert ours.receive()["type"] == "race"
        attempt = snapshot(ours)
        assert snapshot(theirs)["board"] == attempt["board"]
        line = ["draw"] * 108 + site.call("winning_line_of", attempt["id"])
        for version, move in enumerate(line):
            ours.send("moves", version=version, moves=[move])
        ours.until(lambda frame: frame.get("attempt", {}).get("status") == "won")
        seen = race_when(theirs, lambda race: race["racers"][0]["status"] == "won")["racers"][0]
        assert (seen["home"], seen["moves"], seen["place"]) == (52, len(line), 1)

        seats.send("moves", version=0, moves=["draw"])
        rival.ok("POST", f"{path}/leave")
        frames = []
        seats.until(
            lambda frame: frames.append(frame) or frame.get("race", {}).get("status") == "finished"
        )
        assert {frame["type"] for frame in frames} <= {"race", "error"}
        assert "tableau" not in str(frames)


def test_the_rival_gets_the_final_state_of_a_flat_out_game(site):
    play_out(site, [site.url, site.url])


@pytest.mark.real_stack
def test_one_racer_on_each_of_two_server_processes(site):
    port = free_port()
    second = site.start_web(port)
    try:
        play_out(site, [site.url, f"http://127.0.0.1:{port}"])
    finally:
        second.kill()


@pytest.mark.real_stack
def test_a_socket_idle_for_a_minute_still_receives(site):
    runner, rival = Caller(site.url), Caller(site.url)
    race = ready_race(runner, rival)
    with rival.socket(f"/races/{race['id']}") as theirs:
        snapshot(theirs)
        time.sleep(61)
        attempt = runner.race_attempt(race)
        # Each is awaited, so these cannot all have come from the room's own five-second look.
        for count in range(1, 16):
            attempt = runner.move(attempt, "draw")
            race_when(theirs, lambda seen, count=count: seen["racers"][0]["moves"] == count)


def test_connection_state_is_shown_and_a_lost_socket_forfeits_nothing(site):
    ann, ben = Caller(site.url), Caller(site.url)
    path = f"/races/{ready_race(ann, ben)['id']}"
    with ann.socket(path) as hers:
        with ben.socket(path) as his:
            snapshot(his)
            his.send("moves", version=0, moves=["draw"])
            snapshot(his)
        assert (
            race_when(hers, lambda race: not race["racers"][1]["connected"])["racers"][1]["status"]
            == "playing"
        )
        with ben.socket(path) as his:
            assert snapshot(his)["line"] == ["draw"]
            race_when(hers, lambda race: race["racers"][1]["connected"])


def test_a_waiting_socket_is_told_of_its_match(site):
    ann, ben = Caller(site.url), Caller(site.url)
    with ann.socket(f"/races/{ann.quick('bakers-dozen')['id']}") as hers:
        assert hers.receive()["race"]["status"] == "waiting"
        race = ben.quick("bakers-dozen")
        assert snapshot(hers)["mode"] == "race"
        ben.race(race, "leave")
        ann.race(race, "leave")
        race_when(hers, lambda seen: seen["racers"][0]["rating_change"] is not None)


def test_a_reader_that_never_reads_holds_nobody_up_and_skips_states(site):
    runner, rival, idler = (Caller(site.url) for _ in range(3))
    path = f"/races/{ready_race(runner, rival)['id']}"
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", site.port))
    with runner.socket(path) as ours, idler.socket(path, sock=narrow, max_queue=1) as stalled:
        snapshot(ours)
        for version in range(600):
            ours.send("moves", version=version, moves=["draw"])
            snapshot(ours)
        assert race_when(stalled, lambda race: race["racers"][0]["moves"] == 600)


def test_a_restarted_server_gives_back_seat_board_and_clock_and_floods_are_refused():
    with Site(FACEUP_RATE_LIMITS="on") as site:
        ann, ben = Caller(site.url), Caller(site.url)
        race = ready_race(ann, ben)
        eventually(lambda: ann.race(race)["attempt"])
        before = ann.move(ann.race_attempt(race), "draw")
        site.web.kill()
        site.web.wait()
        site.start_web()
        with ann.socket(f"/races/{race['id']}", max_queue=None) as hers:
            after = snapshot(hers)
            assert (after["board"], after["started_at"]) == (before["board"], before["started_at"])
            for _ in range(3000):
                hers.send("ping")
            assert (
                hers.until(lambda frame: frame["type"] == "error")["error"]["code"]
                == "rate_limited"
            )
