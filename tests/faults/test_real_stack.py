"""Each test breaks one part of a running install while bots play on it."""

from types import SimpleNamespace

import httpx
import psycopg
import pytest
import redis

from tests.faults.crowd import Crowd
from tests.support import stack
from tests.support.callers import Caller
from tests.support.site import Site
from tests.support.tools import eventually, free_port

pytestmark = [pytest.mark.real_stack, pytest.mark.slow]


@pytest.fixture(scope="module")
def servers():
    own = SimpleNamespace(postgres=stack.Postgres().start(), redis=stack.Redis().start())
    yield own
    own.postgres.stop()
    own.redis.stop()


@pytest.fixture(scope="module")
def site(servers):
    with Site(stack.new_storage((servers.postgres, servers.redis))) as running:
        # A worker exits if the database is down as it starts, so wait for each one's banner.
        eventually(lambda: running.log.read_text().count("[queues]") == len(running.workers), 120)
        yield running


def pushes_seen(crowd):
    """In the first racer's last whole race. Without pushes, it would see a state every 5 s."""
    return len([*crowd.racers[0].rival_moves.values()][-1])


def test_a_web_process_is_killed(site):
    other_port = free_port()
    other = site.start_web(other_port)
    with Crowd(site, [site.url, f"http://127.0.0.1:{other_port}"]) as crowd:
        crowd.until_in_mid_race()
        site.web.kill()
        site.web.wait()
        survivor, finished = crowd.daily_bot, len(crowd.daily_bot.ends)
        crowd.until(lambda: len(survivor.ends) > finished)
        site.web = site.start_web()
    other.kill()
    assert {end.status for bot in crowd.bots for end in bot.ends} == {"won"}


def test_the_worker_is_killed_in_the_middle_of_a_tally(site):
    stuck = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = %s::regclass"
    with Crowd(site) as crowd, psycopg.connect(site.environment["DATABASE_URL"]) as holder:
        # A tally has written its win and an entry by the time that it gets to this table.
        holder.execute("LOCK leaderboards_bucket IN EXCLUSIVE MODE")
        crowd.until(lambda: holder.execute(stuck, ["leaderboards_bucket"]).fetchone())
        site.workers["tally"].kill()
        holder.rollback()
        crowd.until_each_has_finished()
        assert site.call("backlog") > 0
        site.start_worker("tally")


def test_redis_is_flushed_stopped_and_restarted(site, servers):
    with Crowd(site) as crowd:
        crowd.until_in_mid_race()
        redis.Redis("127.0.0.1", servers.redis.port).flushall()
        servers.redis.stop()
        try:
            crowd.until_each_has_finished()
            assert httpx.get(f"{site.url}/healthz").status_code == 200
        finally:
            servers.redis.start()
        crowd.until_each_has_finished(2)
    assert pushes_seen(crowd) > 20
    assert {end.status for bot in crowd.bots for end in bot.ends} == {"won"}


def test_postgres_is_restarted(site, servers):
    caller = Caller(site.url)
    attempt = caller.start(seed=1)
    with Crowd(site) as crowd, caller.socket(f"/attempts/{attempt['id']}") as socket:
        socket.receive()
        crowd.until_in_mid_race()
        servers.postgres.crash()
        try:
            body = {"version": 0, "moves": ["draw"]}
            socket.send("moves", **body)
            replies = [
                caller.send("POST", f"/attempts/{attempt['id']}/moves", body),
                httpx.get(f"{site.url}/healthz", timeout=30),
                httpx.get(f"{site.url}/leaderboards/saratoga", timeout=30),
            ]
            assert socket.receive()["error"]["code"] == "unavailable"
        finally:
            servers.postgres.start()
        assert {(reply.status_code, reply.headers["Retry-After"]) for reply in replies} == {
            (503, "2")
        }
    assert {end.status for bot in crowd.bots for end in bot.ends} == {"won"}


def test_one_failure_is_enough_to_drop_every_dead_connection(site, servers, at_once):
    caller = Caller(site.url)
    at_once(*[lambda: [caller.get("/me") for _ in range(5)]] * 12)
    servers.postgres.stop()
    servers.postgres.start()
    statuses = [caller.send("GET", "/me").status_code for _ in range(8)]
    assert statuses[1:] == [200] * 7


def test_two_beats_and_two_workers_do_nothing_twice(site):
    first_worker, spares = site.workers["tally"], [site.start_beat()]
    site.start_worker("tally")
    with Crowd(site) as crowd:
        crowd.until_each_has_finished(2)
    eventually(lambda: site.call("backlog") == 0)
    for process in (first_worker, *spares):
        assert process.poll() is None
        process.kill()
