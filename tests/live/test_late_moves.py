"""Moves that wait behind a real lock, on two web processes where the stack has two."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import psycopg
import pytest

from tests.support.callers import Caller, ready_race
from tests.support.tools import eventually

pytestmark = pytest.mark.both_stacks


@contextmanager
def lock_held(site, attempt):
    """On PostgreSQL only this attempt's moves wait. On SQLite all do."""
    if site.is_embedded:
        file = Path(site.environment["FACEUP_DATA_DIR"]) / "faceup.sqlite3"
        with closing(sqlite3.connect(file, timeout=20)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            yield
    else:
        with psycopg.connect(site.environment["DATABASE_URL"]) as holder:
            holder.execute("SELECT FROM games_attempt WHERE id = %s FOR UPDATE", [attempt["id"]])
            yield


def all_but_the_last(site, caller, attempt):
    *opening, last = site.call("winning_line_of", attempt["id"])
    return caller.move(attempt, *opening), last


def test_racers_are_placed_in_the_order_that_their_wins_arrived(site, second_url):
    ann, ben = Caller(site.url), Caller(second_url)
    race = ready_race(ann, ben)
    eventually(lambda: ann.race(race)["attempt"])
    hers, his = (all_but_the_last(site, each, each.race_attempt(race)) for each in (ann, ben))
    with ThreadPoolExecutor() as threads, lock_held(site, hers[0]):
        threads.submit(ann.move, *hers)
        time.sleep(0.5)
        his_reply = threads.submit(ben.move, *his)
        if site.is_embedded:
            time.sleep(0.5)
        else:
            assert his_reply.result(30)["status"] == "won"
            assert [racer["place"] for racer in ben.race(race)["racers"]] == [None, None]
    first, second = ben.race(race)["racers"]
    assert (first["place"], second["place"]) == (1, 2)
    assert first["elapsed_ms"] < second["elapsed_ms"]


def test_a_tournament_counts_a_win_that_arrived_before_its_end(site, second_url):
    ann, reader = Caller(site.url), Caller(second_url)
    tournament = ann.new_tournament(deals=1)
    site.call("deal_secret", tournament["id"])
    site.call("bring_forward", tournament["id"], "starts_at")
    ann.tournament(tournament, "join")
    hers = all_but_the_last(site, ann, ann.tournament(tournament, "next"))
    site.call("bring_forward", tournament["id"], "ends_at", 2)
    ends_at = datetime.fromisoformat(ann.tournament(tournament)["ends_at"])
    with ThreadPoolExecutor() as threads, lock_held(site, hers[0]):
        reply = threads.submit(ann.move, *hers)
        eventually(lambda: datetime.now(UTC) > ends_at)
        standings = threads.submit(reader.standings, tournament)
        time.sleep(0.3)
    assert reply.result()["status"] == "won"
    assert [row["wins"] for row in standings.result()["results"]] == [1]
