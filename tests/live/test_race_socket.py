import socket as sockets
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import pytest

from tests.races.helpers import places, skip_countdown
from tests.support.callers import Caller, ready_race
from tests.support.site import Site
from tests.support.tools import eventually

PLACES = [(1, "others_resigned"), (2, "resigned")]


@pytest.fixture
def urls(site, second_url):
    return site.url, second_url


def snapshot(socket):
    return socket.until(lambda frame: frame["type"] == "attempt")["attempt"]


def race_when(socket, is_wanted):
    return socket.until(lambda frame: frame["type"] == "race" and is_wanted(frame["race"]))["race"]


def running_race(site, *racers):
    """Its path."""
    return f"/races/{skip_countdown(site, racers[0], ready_race(*racers))['id']}"


def play_out(site, urls):
    """One racer makes 200 single moves flat out. The other and a spectator must see the end."""
    runner, rival, spectator = (Caller(site.url) for _ in range(3))
    path = running_race(site, runner, rival)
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


@pytest.mark.both_stacks
def test_the_rival_gets_the_final_state_of_a_flat_out_game(site, urls):
    play_out(site, urls)


@pytest.mark.both_stacks
def test_a_race_is_claimed_on_one_process_from_a_rival_who_left_another(site, urls):
    leader, rival = Caller(urls[0]), Caller(urls[1])
    path = running_race(site, leader, rival)
    race = leader.get(path)
    with leader.socket(path) as ours, Caller(urls[1]).socket(path) as watched:
        with rival.socket(path) as theirs:
            snapshot(theirs)
            line = site.call("winning_line_of", race["attempt"])
            leader.move(leader.race_attempt(race), *line[:-1])
            assert leader.refused("POST", f"{path}/claim")["status"] == 400
        race_when(ours, lambda seen: seen["racers"][1]["away_since"])
        site.call("tests.races.scenes.lengthen_absence", race["id"], rival.id, 60)
        with ThreadPoolExecutor() as pool:
            claim = partial(httpx.post, headers=leader.headers, timeout=30)
            replies = [*pool.map(claim, (f"{url}/api/v1{path}/claim" for url in urls))]
        seen = race_when(watched, lambda seen: seen["status"] == "finished")
    for told in (seen, *(reply.json() for reply in replies)):
        assert places(told) == [(1, "others_away"), (2, "away")]
    assert rival.bad_move(rival.race_attempt(race), "draw")["code"] == "attempt_over"


@pytest.mark.both_stacks
def test_a_winner_is_not_kept_waiting_by_two_who_left_another_process(site, urls):
    winner, *others = Caller(urls[0]), Caller(urls[1]), Caller(urls[1])
    path = running_race(site, winner, *others)
    race = winner.get(path)
    with winner.socket(path) as ours:
        for other in others:
            with other.socket(path) as theirs:
                snapshot(theirs)
        winner.move(winner.race_attempt(race), *site.call("winning_line_of", race["attempt"]))
        race_when(ours, lambda seen: seen["closes_at"])
        for other in others:
            site.call("tests.races.scenes.lengthen_absence", race["id"], other.id, 60)
        Caller(urls[1]).race(race)
        over = race_when(ours, lambda seen: seen["status"] == "finished")
    assert places(over) == [(1, "finished"), (2, "away"), (2, "away")]


@pytest.mark.both_stacks
def test_the_last_one_in_is_told_at_once_and_is_placed_though_they_go_away(site, urls):
    stayer, quitter = Caller(urls[0]), Caller(urls[1])
    stayer.quick()
    race = skip_countdown(site, quitter, quitter.quick())
    path = f"/races/{race['id']}"
    with quitter.socket(path) as theirs:
        with stayer.socket(path) as ours:
            snapshot(ours)
            quitter.race(race, "leave")
            told = race_when(ours, lambda seen: seen["racers"][0]["place"])
            assert (told["status"], places(told)) == ("running", PLACES)
        race_when(theirs, lambda seen: seen["closes_at"])
        site.call("tests.races.scenes.lengthen_absence", race["id"], stayer.id, 60)
        assert places(quitter.race(race)) == PLACES
        over = race_when(theirs, lambda seen: seen["racers"][0]["rating_change"])
        assert (over["status"], over["racers"][0]["rating_change"] > 0) == ("finished", True)

        rematch = stayer.race(race, "rematch")
        race_when(theirs, lambda seen: seen["rematch_status"] == "waiting")
        assert Caller(urls[1]).refused("POST", f"/races/{rematch['id']}/join")["status"] == 409
        quitter.race(race, "rematch")
        race_when(theirs, lambda seen: seen["rematch_status"] == "countdown")


@pytest.mark.both_stacks
def test_nobody_is_paired_with_someone_whose_socket_has_closed(urls):
    leaver, newcomer = Caller(urls[0], bot=False), Caller(urls[1], bot=False)
    queued = leaver.quick()
    with leaver.socket(f"/races/{queued['id']}") as socket:
        socket.receive()
    eventually(lambda: not newcomer.race(queued)["racers"][0]["connected"], 5)
    waiting = newcomer.quick()
    assert (waiting["status"], len(waiting["racers"])) == ("waiting", 1)
    newcomer.race(waiting, "leave")


@pytest.mark.slow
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
    path = running_race(site, ann, ben)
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


@pytest.mark.both_stacks
def test_a_waiting_socket_is_told_of_its_match(urls):
    ann, ben = map(Caller, urls)
    with ann.socket(f"/races/{ann.quick('bakers-dozen')['id']}") as hers:
        assert hers.receive()["race"]["status"] == "waiting"
        race = ben.quick("bakers-dozen")
        assert snapshot(hers)["mode"] == "race"
        ben.race(race, "leave")
        ann.race(race, "leave")
        race_when(hers, lambda seen: seen["racers"][0]["rating_change"] is not None)


@pytest.mark.both_stacks
def test_a_socket_hears_who_hosts_and_that_its_racer_was_removed(urls):
    host, heir, pest = Caller(urls[0]), Caller(urls[0]), Caller(urls[1])
    race = host.new_race(hosted=True, seats=3)
    for racer in (heir, pest):
        racer.race(race, "join")
    path = f"/races/{race['id']}"
    with pest.socket(path) as theirs, heir.socket(path, urls[1]) as ours:
        assert theirs.receive()["race"]["host"] == host.id
        host.ok("POST", f"{path}/remove", {"player": pest.id})
        assert race_when(theirs, lambda seen: seen["removed"])["removed"][0]["id"] == pest.id
        assert race_when(ours, lambda seen: len(seen["racers"]) == 2)["removed"] == []
        host.race(race, "leave")
        assert race_when(ours, lambda seen: seen["host"] == heir.id)["removed"]


def test_a_reader_that_never_reads_holds_nobody_up_and_skips_states(site):
    runner, rival, idler = (Caller(site.url) for _ in range(3))
    path = running_race(site, runner, rival)
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", site.port))
    with runner.socket(path) as ours, idler.socket(path, sock=narrow, max_queue=1) as stalled:
        snapshot(ours)
        for version in range(600):
            ours.send("moves", version=version, moves=["draw"])
            snapshot(ours)
        assert race_when(stalled, lambda race: race["racers"][0]["moves"] == 600)


@pytest.mark.slow
@pytest.mark.both_stacks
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
