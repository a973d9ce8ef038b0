"""Deleting a club or a player, in the midst of whatever else happens to their tournaments."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from accounts.models import Player
from accounts.services import players, registration
from clubs.models import Club
from games.models import Attempt
from tests.support.callers import Caller
from tests.support.tools import eventually
from tests.tournaments.helpers import club_of, entered, refusal
from tournaments import tasks
from tournaments.models import Entrant, Result, Tournament
from tournaments.services import clearing, locks, schedule


@pytest.mark.both_stacks
def test_a_club_is_gone_at_once_and_its_history_is_cleared_a_little_at_a_time(
    people, win, clock, monkeypatch
):
    ann, ben, *_ = people
    club = club_of(ann, ben)
    code = ann.get(f"/clubs/{club}")["code"]
    old = entered(ann, ben, club=club, name="Old", repeat="daily")
    win(ben, old)
    clock.shift(1200)
    running = entered(ann, ben, club=club)
    attempt = ben.tournament(running, "next")
    assert ann.send("DELETE", f"/clubs/{club}").status_code == 204

    monkeypatch.setattr(clearing, "_WRITES_IN_A_RUN", 1)
    runs = 0
    while Club.with_deleted.exists():
        assert {refusal(each, cup, "", "GET") for each in people for cup in (old, running)} == {
            (404, "not_found")
        }
        assert ben.refused("POST", "/clubs/join", {"code": code})["status"] == 404
        assert all(each["listed"] for each in ben.get("/tournaments")["results"])
        assert ben.get(f"/attempts/{attempt['id']}")["status"] == "expired"
        tasks.sweep()
        runs += 1
        assert runs < 10
    assert runs > 3
    assert Tournament.objects.filter(is_listed=False).count() == Entrant.objects.count() == 0
    assert (Result.objects.count(), Attempt.objects.count()) == (0, 2)


def is_anyone_waiting():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
        return cursor.fetchone()


def on_its_own_connection(work):
    try:
        return work()
    finally:
        connection.close()


@pytest.mark.real_stack
@pytest.mark.parametrize("departure", ["creator", "entrant", "club", "sign-in"])
def test_whoever_goes_waits_for_a_tournament_before_locking_its_games(
    clock, transactional_db, departure
):
    ann, ben, cat = (Caller(bot=False) for _ in range(3))
    club = club_of(ann, ben)
    cup = entered(ann, ben, club=club)
    for each in (ann, ben):
        each.tournament(cup, "next")
    creator, entrant, account = (Player.objects.get(pk=each.id) for each in (ann, ben, cat))
    go = {
        "creator": lambda: players.delete(creator),
        "entrant": lambda: players.delete(entrant),
        "club": lambda: ann.send("DELETE", f"/clubs/{club}"),
        "sign-in": lambda: registration.merge_guest(entrant, account),
    }[departure]
    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        locks.exclusive(cup["id"])
        going = thread.submit(on_its_own_connection, go)
        eventually(is_anyone_waiting)
        for model in (Entrant, Attempt):
            assert len(model.objects.select_for_update(nowait=True)) == 2
    going.result()


@pytest.mark.real_stack
def test_no_sequel_is_made_for_a_creator_who_is_being_deleted(clock, transactional_db):
    ann, ben = Caller(bot=False), Caller(bot=False)
    cup = ann.new_tournament(club=club_of(ben, ann), repeat="daily", starts_at="2030-03-13T13:00Z")
    clock.shift(3600)
    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        creator = players.lock(ann.id)
        repeating = thread.submit(on_its_own_connection, schedule.catch_up)
        eventually(lambda: repeating.done() or is_anyone_waiting())
        assert not repeating.done()
        players.delete(creator)
    repeating.result()
    series = Tournament.objects.filter(season=cup["id"])
    assert list(series.values_list("creator", flat=True)) == [None, None]
