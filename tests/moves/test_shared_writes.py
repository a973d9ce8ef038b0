"""Batches that wait together are written together, and none can spoil or hold up another."""

import threading
from datetime import timedelta
from functools import partial

import psycopg
import pytest
from django.db import connection

from accounts.models import Player
from common import clock as server_clock
from games import limits
from games.models import Attempt, LogEntry
from games.services import play
from races import rooms
from tests.conftest import NOON
from tests.moves.helpers import log, post, send
from tests.support.callers import Caller
from tests.support.deals import best_line
from tests.support.scenes import known_daily
from tests.support.tools import eventually


def results(futures):
    return [future.result(30) for future in futures]


def outcomes(futures):
    return [reply.get("code") or reply["status"] for reply in results(futures)]


@pytest.mark.both_stacks
def test_every_caller_and_mode_shares_one_write(url, seat, race_of, clock, together, writes):
    ann, ben = Caller(url), Caller()
    known_daily("saratoga", NOON.date(), "7")
    daily, practice = ann.start(daily="today"), ann.start(seed=9)
    house = ben.new_race(opponent="house-hard")
    table = seat(ann, f"/attempts/{practice['id']}")
    race = seat(ann, f"/races/{race_of(ann, Caller())['id']}")
    clock.shift(30)
    *replies, _ = results(
        together(
            partial(post, ann, daily, "draw"),
            partial(send, table, 0, "draw"),
            partial(send, race, 0, "draw"),
            partial(ben.race, house),
        )
    )
    assert [reply["mode"] for reply in replies] == ["daily", "practice", "race"]
    assert [*map(log, replies)] == [["draw"]] * 3
    script = Attempt.objects.get(player="househard")
    assert writes == [{script.id, *(reply["id"] for reply in replies)}]


@pytest.mark.both_stacks
def test_a_refusal_or_a_win_spoils_no_other(race_of, clock, together, writes):
    ann, spent, stranger = Caller(), Caller(), Caller()
    late = ann.race_attempt(race_of(ann, Caller()))
    clock.shift(600)
    stale, over, illegal, theirs, won, fine = (ann.start(seed=9) for _ in range(6))
    ann.move(stale, "draw", "undo")
    ann.resign(over)
    *opening, last = best_line("saratoga", "9")
    won, limited = ann.move(won, *opening), spent.start(seed=9)
    limits.MOVES.spend(spent.id, cost=limits.MOVES.count)
    writes.clear()
    assert post(spent, limited, "draw")["code"] == "rate_limited"
    tries = {
        "version_conflict": (ann, stale, "draw", "draw"),
        "attempt_over": (ann, over, "draw"),
        "illegal_move": (ann, illegal, "draw", "KC-F"),
        "not_found": (stranger, theirs, "draw"),
        "won": (ann, won, last),
        "playing": (ann, fine, "draw"),
    }
    calls = [partial(post, *each) for each in (*tries.values(), (ann, late, "draw"))]
    assert outcomes(together(*calls)) == [*tries, "attempt_over"]
    assert writes == [{won["id"], fine["id"]}]
    assert (log(stale), log(fine)) == (["draw", "undo"], ["draw"])
    assert not any(map(log, (over, illegal, theirs, limited, late)))


@pytest.mark.both_stacks
def test_of_batches_for_one_attempt_the_first_applies_and_a_copy_is_a_repeat(together):
    ann = Caller()
    attempt = ann.start(seed=9)
    batches = ["draw", "undo"], ["draw", "draw"], ["draw", "undo"]
    futures = together(*(partial(post, ann, attempt, *moves) for moves in batches))
    assert outcomes(futures) == ["playing", "version_conflict", "playing"]
    assert log(attempt) == ["draw", "undo"]


@pytest.mark.both_stacks
@pytest.mark.parametrize("change", [{"version": 5}, {"status": "resigned"}, {"player": "other"}])
def test_an_attempt_that_changes_between_read_and_write_is_left_out(together, monkeypatch, change):
    ann, store = Caller(), play.store
    Player.objects.create(pk="other", name="Other", name_key="other")
    overtaken, fine = ann.start(seed=9), ann.start(seed=9)

    def overtake(changes, **options):
        if len(changes) == 2:
            Attempt.objects.filter(pk=overtaken["id"]).update(**change)
        return store(changes, **options)

    monkeypatch.setattr(play, "store", overtake)
    first, second = outcomes(together(*(partial(post, ann, a, "draw") for a in (overtaken, fine))))
    assert first in ("version_conflict", "attempt_over", "not_found")
    assert (second, log(overtaken), log(fine)) == ("playing", [], ["draw"])


@pytest.mark.both_stacks
def test_a_batch_that_breaks_the_write_fails_alone(together):
    ann = Caller()
    ann.client.raise_request_exception = False
    broken, fine = ann.start(seed=9), ann.start(seed=9)
    LogEntry.objects.create(attempt_id=broken["id"], version=1, action="draw", at=NOON, previous=0)
    futures = together(*(partial(post, ann, each, "draw") for each in (broken, fine)))
    assert outcomes(futures) == ["server_error", "playing"]
    assert (Attempt.objects.get(pk=broken["id"]).version, log(fine)) == (0, ["draw"])


@pytest.mark.both_stacks
def test_times_and_boards_are_stored_as_the_orm_finds_them(clock):
    ann = Caller()
    for seconds in (20, 0.25):
        attempt = ann.start(seed=9)
        clock.shift(seconds)
        won, now = ann.move(attempt, *best_line("saratoga", "9")), server_clock.now()
        assert Attempt.objects.get(ended_at=now, awaits_tally=False).board == won["board"]
        assert LogEntry.objects.filter(at=now).count() == won["version"]
        assert not LogEntry.objects.filter(at__gte=now + timedelta(milliseconds=1))


@pytest.mark.both_stacks
def test_no_reply_or_news_goes_out_before_the_commit(url, seat, listen):
    ann, logs = Caller(url), []
    attempt = ann.start(seed=9)
    socket = seat(ann, f"/attempts/{attempt['id']}")
    # Listeners run on another connection than the write, and so see only what is committed.
    listen(lambda **_: logs.append(log(attempt)))
    assert (send(socket, 0, "draw")["version"], log(attempt)) == (1, ["draw"])
    assert eventually(lambda: logs) == [["draw"]]
    assert post(ann, {**attempt, "version": 1}, "undo")["version"] == 2
    assert logs == [["draw"], ["draw", "undo"]]


@pytest.mark.real_stack
def test_a_locked_row_holds_up_nobody_else(url, seat, together):
    ann = Caller(url)
    *locked, free = (ann.start(seed=9) for _ in range(3))
    socket = seat(ann, f"/attempts/{locked[0]['id']}")
    with psycopg.connect(**connection.get_connection_params()) as holder:
        holder.execute("SET idle_in_transaction_session_timeout = '20s'")
        holder.execute("SELECT FROM games_attempt WHERE id <> %s FOR UPDATE", [free["id"]])
        *waiting, unhindered = together(
            partial(send, socket, 0, "draw"),
            partial(post, ann, locked[1], "draw"),
            partial(post, ann, free, "draw"),
        )
        assert ann.move(unhindered.result(10), "draw")["version"] == 2
        assert not any(future.done() for future in waiting)
    assert outcomes(waiting) == ["playing", "playing"]


@pytest.mark.real_stack
def test_more_waiting_callers_than_connections_leave_the_queue_one(together):
    ann = Caller()
    crowd = connection.settings_dict["OPTIONS"]["pool"]["max_size"] + 1
    moves = [partial(post, ann, ann.start(seed=9), "draw") for _ in range(crowd)]
    assert outcomes(together(*moves)) == ["playing"] * crowd


def test_slow_and_failing_listeners_hold_up_nobody_else(url, seat, together, listen):
    ann, may_go = Caller(url), threading.Event()
    *opening, last = best_line("saratoga", "9")
    wins = [ann.move(ann.start(seed=9), *opening) for _ in range(9)]
    slow, quick = ann.start(seed=9), ann.start(seed=9)
    *winners, dawdler, socket = (seat(ann, f"/attempts/{a['id']}") for a in (*wins, slow, quick))

    def dawdle(attempt, **_):
        assert attempt.id != quick["id"], "a listener fails"
        may_go.wait(30)

    listen(dawdle)
    *held, unheard, unhindered = together(
        *(partial(send, each, len(opening), last) for each in winners),
        partial(send, dawdler, 0, "draw"),
        partial(send, socket, 0, "draw"),
    )
    try:
        assert (unhindered.result(10)["version"], send(socket, 1, "draw")["version"]) == (1, 2)
        assert unheard.result(10)["version"] == 1
        assert not any(future.done() for future in held)
    finally:
        may_go.set()
    assert outcomes(held) == ["won"] * 9


def test_slow_readers_of_races_hold_up_no_move(url, seat, race_of, meanwhile, monkeypatch):
    ann, may_go, readers = Caller(url), threading.Event(), []
    race = race_of(Caller(), Caller())
    socket, read = seat(ann, f"/attempts/{ann.start(seed=9)['id']}"), rooms._read_state

    def dawdle(*arguments):
        readers.append(1)
        may_go.wait(30)
        return read(*arguments)

    def watch():
        with ann.socket(f"/races/{race['id']}") as watcher:
            return watcher.receive()["type"]

    monkeypatch.setattr(rooms, "_read_state", dawdle)
    watchers = [meanwhile(watch) for _ in range(8)]
    try:
        eventually(lambda: len(readers) == 8)
        socket.send("ping")
        assert (socket.receive()["type"], send(socket, 0, "draw")["version"]) == ("pong", 1)
        assert not any(future.done() for future in watchers)
    finally:
        may_go.set()
    assert results(watchers) == ["race"] * 8
