import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict
from itertools import groupby

import pytest
from websockets.sync.server import serve

from faceup_client import Client, IllegalMove, InvalidRequest, NotAuthenticated, RaceFull
from faceup_client.race_socket import RaceSocket
from faceup_client.transport import Transport
from tests.client.bots import Stepper, quitter, solver


def results(race):
    return [(racer.status, racer.place) for racer in race.racers]


def test_two_bots_race_while_a_third_watches(sign_up):
    host, guest, fan = sign_up(), sign_up(), sign_up()
    race = host.create_race("saratoga", time_limit_s=120)
    spoken = f"{race.code[:3]}-{race.code[3:]}".lower()
    assert {guest.race(name).id for name in (race.id, f"{race.url}/?from=chat", spoken)} == {
        race.id
    }
    guest.join_race(race)
    with pytest.raises(InvalidRequest, match="claim"):
        guest.claim_race(race)
    with pytest.raises(RaceFull):
        fan.play_race(race, solver)

    watched = fan.watch_race(race)
    seen, heard = [next(watched)], []
    with ThreadPoolExecutor() as pool:
        rival = pool.submit(guest.play_race, race, quitter)
        over = host.play_race(race, Stepper(), on_change=heard.append)
    seen += watched
    assert results(over) == results(rival.result()) == [("won", 1), ("resigned", 2)]
    phases = [status for status, _ in groupby(state.status for state in seen)]
    assert phases == ["waiting", "countdown", "running", "finished"]
    assert (heard[-1], seen[-1].attempt) == (over, None)
    assert results(host.play_race(race, solver)) == results(over)

    rematch = host.rematch(over)
    assert host.leave_race(rematch).status == "cancelled"
    assert host.play_race(rematch, solver).status == "cancelled"


def test_a_quick_match_pairs_two_bots(sign_up):
    def race(client, bot):
        return client.play_race(client.quick_match("bakers-dozen"), bot)

    with ThreadPoolExecutor() as pool:
        one, other = pool.map(race, (sign_up(), sign_up()), (solver, quitter))
    assert (one.id, one.rated) == (other.id, True)
    assert sorted(results(one)) == [("resigned", 2), ("won", 1)]


@pytest.mark.slow
def test_a_racer_outlasts_lost_frames_a_cut_and_a_silence(relay, sign_up):
    def trouble(attempt):
        if attempt.version == 10:
            relay.cut()
            threading.Timer(0.5, relay.mend).start()
        if attempt.version == 20:
            assert relay.silence_sockets(replies_only=True) == 1

    client, bot = sign_up(relay.url), Stepper(trouble)
    for frame in (b'"version":0,', b'"version":3,', b'"status":"won"'):
        relay.lose_frame(frame)
    race = client.play_race(client.create_race("saratoga", opponent="house-easy"), bot)
    attempt = client.attempt(race.attempt)
    assert (relay.lost, race.racers[0].place) == (3, 1)
    assert (list(attempt.line), attempt.version) == (bot.line, len(bot.line))


def test_a_bot_that_broke_can_take_up_its_race_again(client):
    race = client.create_race("saratoga", opponent="house-easy")
    with pytest.raises(IllegalMove, match="no move to undo"):
        client.play_race(race, lambda _: "undo")
    assert client.play_race(race, solver).racers[0].place == 1


def test_a_bot_that_thinks_past_the_time_limit_gets_the_result(client):
    race = client.create_race("saratoga", opponent="house-easy", time_limit_s=1)

    def ponder(attempt):
        list(client.watch_race(race))
        return "draw"

    over = client.play_race(race, ponder)
    assert (over.status, over.racers[0].status, over.racers[0].moves) == ("finished", "expired", 0)


def test_a_refused_handshake_raises_its_own_error(site, client):
    race = client.create_race("saratoga")
    with Client(site.url, "wrong") as stranger, pytest.raises(NotAuthenticated):
        next(stranger.watch_race(race))


def test_a_frame_refused_for_now_goes_again_after_a_sync(client):
    """A scripted socket, as only a fast machine could reach the real rate limit."""
    attempt = client.start_practice("saratoga", seed=1)
    snapshot = {"type": "attempt", "attempt": asdict(attempt)}
    moved = {"type": "attempt", "attempt": asdict(client.move(attempt, "draw"))}
    limited = {"code": "rate_limited", "message": "Too many moves.", "retry_after": 0}
    heard = []

    def follow_script(connection):
        connection.send(json.dumps(snapshot))
        for reply in ({"type": "error", "error": limited}, snapshot, moved):
            heard.append(json.loads(connection.recv()))
            connection.send(json.dumps(reply))

    with serve(follow_script, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.socket.getsockname()[1]}"
        with closing(Transport(url, None, 30)) as api, closing(RaceSocket(api, "id")) as socket:
            assert socket.move(attempt, ["draw"]).version == 1
    draw = {"type": "moves", "version": 0, "moves": ["draw"]}
    assert heard == [draw, {"type": "sync"}, draw]
