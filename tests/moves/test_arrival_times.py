"""A move bears the time at which it arrived, and nothing closes ahead of it."""

import threading
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from config.middleware import gate
from games.models import Attempt, LogEntry
from games.services import arrivals, attempts, play
from races.models import Race
from races.services import lifecycle
from tests.conftest import NOON
from tests.moves.helpers import answer, log, post
from tests.support.callers import Caller
from tests.support.deals import best_line
from tests.support.scenes import known_daily, winning_line_of
from tests.support.tools import eventually
from tests.tournaments.helpers import entered


@pytest.fixture
def stalled(monkeypatch):
    """Holds up the attempts in `ids` as a lock would, until `end` is called."""

    class Stall:
        ids, is_over = set(), threading.Event()
        end = is_over.set

    def store(changes, *, wait_for_locks):
        free = [each for each in changes if each.attempt.id not in Stall.ids]
        if wait_for_locks and free != changes:
            assert Stall.is_over.wait(30)
        return real(changes if Stall.is_over.is_set() else free, wait_for_locks=wait_for_locks)

    real = play.store
    monkeypatch.setattr(play, "store", store)
    yield Stall
    Stall.end()


@pytest.fixture
def send_stalled(meanwhile, stalled):
    def send(caller, attempt, *moves):
        stalled.ids.add(attempt["id"])
        reply = meanwhile(partial(post, caller, attempt, *moves))
        eventually(lambda: attempt["id"] in arrivals.attempts_awaiting(datetime.now(UTC)))
        return reply

    return send


def all_but_the_last(caller, attempt):
    *opening, last = winning_line_of(attempt["id"])
    return caller.move(attempt, *opening), last


def places(caller, race):
    return [(each["place"], each["elapsed_ms"]) for each in caller.race(race)["racers"]]


def test_the_racer_whose_win_arrived_first_is_first(race_of, clock, send_stalled, stalled):
    ann, ben = Caller(), Caller()
    race = race_of(ann, ben)
    hers, his = (all_but_the_last(each, each.race_attempt(race)) for each in (ann, ben))
    clock.shift(30)
    reply = send_stalled(ann, *hers)
    clock.shift(0.5)
    later = ben.move(*his)["elapsed_ms"]
    assert [place for place, _ in places(ben, race)] == [None, None]
    clock.shift(1)
    stalled.end()
    assert reply.result(30)["elapsed_ms"] == later - 500
    assert places(ben, race) == [(1, later - 500), (2, later)]


def test_a_race_stays_open_for_a_win_that_beat_its_limit(race_of, clock, send_stalled, stalled):
    ann, ben = Caller(), Caller()
    race = race_of(ann, ben)
    hers = all_but_the_last(ann, ann.race_attempt(race))
    ends_at = Race.objects.get().ends_at
    for seconds in range(590, 0, -20):  # both are seen, so neither is away
        clock.move_to(ends_at - timedelta(seconds=seconds))
        ann.race(race), ben.race(race)
    reply = send_stalled(ann, *hers)
    clock.shift(11)
    ben.race(race)
    assert not Race.objects.get().is_closed
    stalled.end()
    assert reply.result(30)["status"] == "won"
    assert [place for place, _ in places(ben, race)] == [1, 2]


def test_so_it_does_for_one_that_waits_at_a_closed_sites_gate(
    race_of, clock, settings, monkeypatch
):
    ann, ben = Caller(), Caller()
    race = race_of(ann, ben)
    hers = all_but_the_last(ann, ann.race_attempt(race))
    clock.move_to(Race.objects.get().ends_at - timedelta(seconds=1))
    settings.INVITATION_ONLY, is_known = True, gate.is_known

    def read_the_race_meanwhile(request):
        clock.shift(2)
        lifecycle.up_to_date(race["id"])
        return is_known(request)

    monkeypatch.setattr(gate, "is_known", read_the_race_meanwhile)
    assert post(ann, *hers).get("status") == "won"


def test_a_tournament_closes_after_the_wins_that_beat_its_end(
    clock, send_stalled, stalled, monkeypatch
):
    ann = Caller()
    tournament = entered(ann, deals=1)
    clock.move_to(datetime.fromisoformat(tournament["ends_at"]) - timedelta(seconds=30))
    hers = all_but_the_last(ann, ann.tournament(tournament, "next"))
    clock.shift(29)
    reply = send_stalled(ann, *hers)
    clock.shift(2)
    # The stall lasts until the reader waits for it.
    monkeypatch.setattr(arrivals, "release_connection", stalled.end)
    (row,) = ann.standings(tournament)["results"]
    assert (row["wins"], row["elapsed_ms"], reply.result(30)["status"]) == (1, 29_000, "won")


def test_a_daily_does_not_expire_under_its_last_move(clock, send_stalled, stalled):
    ann = Caller()
    known_daily("saratoga", NOON.date(), "7")
    hers = all_but_the_last(ann, ann.start(daily="today"))
    clock.move_to(Attempt.objects.get().expires_at - timedelta(seconds=1))
    reply = send_stalled(ann, *hers)
    clock.shift(2)
    attempts.expire_overdue()
    stalled.end()
    assert reply.result(30)["status"] == "won"


def test_a_frame_is_timed_though_it_waits_behind_another(url, seat, clock, stalled):
    ann = Caller(url)
    *opening, last_but_one, last = best_line("saratoga", "9")
    attempt = ann.move(ann.start(seed=9), *opening)
    socket = seat(ann, f"/attempts/{attempt['id']}")
    stalled.ids.add(attempt["id"])
    for sent, move in enumerate([last_but_one, last]):
        clock.shift(1)
        socket.send("moves", version=len(opening) + sent, moves=[move])
        eventually(lambda sent=sent: len(arrivals._unstored) == sent + 1)
    clock.shift(5)
    stalled.end()
    assert [answer(socket)["status"], answer(socket)["elapsed_ms"]] == ["playing", 2000]
    eventually(lambda: not arrivals._unstored)


@pytest.mark.both_stacks
def test_a_batch_that_is_sent_early_or_again_gains_no_time(clock):
    ann = Caller()
    *opening, last = best_line("saratoga", "9")
    attempt = ann.start(seed=9)
    clock.shift(10)
    ann.move(attempt, *opening)
    early = play.Batch(Attempt.objects.get().player, attempt["id"], len(opening), [last], (), NOON)
    assert play.make_moves(early).ended_at == NOON + timedelta(seconds=10)
    clock.shift(10)
    assert post(ann, attempt, *opening, last)["elapsed_ms"] == 10_000
    assert LogEntry.objects.values("at").distinct().count() == 1


def test_a_move_that_nothing_waits_for_any_longer_is_refused(clock):
    attempt = Caller().start(seed=9)
    batch = play.Batch(Attempt.objects.get().player, attempt["id"], 0, ["draw"], (), NOON)
    clock.shift(arrivals.LONGEST_WAIT + timedelta(seconds=1))
    with arrivals.unstored(attempt["id"], NOON):
        assert not arrivals.attempts_awaiting(NOON)
        with pytest.raises(play.Refusal) as refused:
            play.make_moves(batch)
    assert (refused.value.code, log(attempt)) == ("unavailable", [])
