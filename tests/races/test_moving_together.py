"""Racers' moves share a write, from attempts that their sockets may have seen long ago."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.db import connection

from games import limits
from games.consumers import AttemptPipeline, move_together
from games.models import Attempt
from races import rooms
from tests.support.callers import Caller, ready_race
from tests.support.deals import best_line


@pytest.fixture
def racers(clock, transactional_db):
    racers = [Caller() for _ in range(4)]
    race = ready_race(*racers)
    clock.shift(4)
    racers[0].race(race)
    return racers


def seen(racer):
    return Attempt.objects.get(player=racer.id)


def log(racer):
    return list(seen(racer).log.order_by("version").values_list("action", flat=True))


def moved(*batches):
    return [frame is not None for frame in move_together(batches)]


@pytest.mark.both_stacks
def test_one_that_is_stale_over_or_illegal_changes_nothing_and_spoils_no_other(racers):
    stale, resigned, illegal, fine = map(seen, racers)
    racers[0].move({"id": stale.id, "version": 0}, "draw", "undo")
    racers[1].resign({"id": resigned.id})
    batches = [(stale, ["draw"]), (resigned, ["draw"]), (illegal, ["draw", "KC-F"])]
    assert moved(*batches, (fine, ["draw"])) == [False, False, False, True]
    assert [*map(log, racers)] == [["draw", "undo"], [], [], ["draw"]]
    assert [each.version for each in (stale, resigned, illegal, fine)] == [0, 0, 0, 1]


@pytest.mark.both_stacks
def test_of_two_sockets_on_one_attempt_only_one_moves(racers):
    twins = (seen(racers[0]), ["draw", "draw"]), (seen(racers[0]), ["draw"])
    assert (moved(*twins), log(racers[0])) == ([False, True], ["draw"])


@pytest.mark.both_stacks
def test_a_win_a_late_move_and_one_over_the_limit_are_left_to_go_alone(racers, clock):
    for _ in range(limits.MOVES.count):
        limits.MOVES.spend(racers[1].id)
    assert moved((seen(racers[0]), best_line("saratoga")), (seen(racers[1]), ["draw"])) == [0, 0]
    clock.shift(600)
    assert moved((seen(racers[2]), ["draw"])) == [False]
    assert not any(map(log, racers))


@pytest.mark.real_stack
def test_a_locked_row_holds_up_nobody_else(racers):
    with psycopg.connect(**connection.get_connection_params()) as holder:
        holder.execute("SET idle_in_transaction_session_timeout = '20s'")
        holder.execute("SELECT FROM games_attempt WHERE player_id = %s FOR UPDATE", [racers[0].id])
        assert moved(*[(seen(racer), ["draw"]) for racer in racers[:2]]) == [False, True]


def test_races_that_wait_for_a_deal_hold_up_no_move(racers, monkeypatch):
    pipeline = AttemptPipeline(seen(racers[0]).player, seen(racers[0]).id)
    deal_is_found = threading.Event()
    monkeypatch.setattr(rooms, "_read_state", lambda *_: deal_is_found.wait(30))

    async def move_among_them():
        waiting = [asyncio.create_task(rooms.read_state("any", [])) for _ in range(20)]
        await asyncio.sleep(0)
        reply = await pipeline.moves({"version": 0, "moves": ["draw"]})
        finished = [each for each in waiting if each.done()]
        deal_is_found.set()
        await asyncio.gather(*waiting, return_exceptions=True)
        return reply["attempt"]["version"], finished

    with ThreadPoolExecutor(1) as own_loop:
        assert own_loop.submit(asyncio.run, move_among_them()).result() == (1, [])
