import json
import logging
import sys
from datetime import timedelta

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from config.logs import JsonLines, TextLines
from faceup_engine.variants import GAMES
from leaderboards.services.tally import sweep
from tests.conftest import NOON
from tests.operations.host import Serving, new_install, stocked_install
from tests.support import migrated, stack
from tests.support.callers import Caller
from tests.support.scenes import known_daily
from tests.support.tools import ROOT, eventually, missing_servers, require

TOKEN = "for-the-monitor-only"
AS_MONITOR = {"Authorization": f"Bearer {TOKEN}"}


def figures(reply):
    assert reply.status_code == 200
    return {
        (sample.name.removeprefix("faceup_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(reply.text)
        for sample in family.samples
    }


@pytest.mark.both_stacks
def test_readiness_names_what_is_missing(client, bot, clock):
    def state():
        assert client.get("/healthz").status_code == 200
        reply = client.get("/readyz")
        return (
            reply.json()["status"] if reply.status_code == 200 else reply.json()["error"]["message"]
        )

    refused = client.get("/readyz")
    assert (refused.status_code, refused["Retry-After"]) == (503, "5")
    assert state() == "Not ready: dailies."
    lines = {game: known_daily(game, NOON.date()) for game in GAMES}
    bot.move(bot.start(daily="today"), *lines["saratoga"])
    assert state() == "ok"
    clock.shift(timedelta(minutes=3))
    assert state() == "Not ready: tally."
    sweep()
    assert state() == "ok"


def test_metrics_are_not_public(client, bot, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = TOKEN
    for headers in ({}, bot.headers, {"Authorization": "Bearer é"}):
        assert client.get("/metrics", headers=headers).status_code == 401
    assert client.get("/metrics", headers=AS_MONITOR).status_code == 200


@pytest.mark.both_stacks
def test_gauges_follow_the_database(client, bot, clock, settings):
    settings.METRICS_TOKEN = TOKEN
    line = known_daily("saratoga", NOON.date())
    bot.move(bot.start(daily="today"), *line)
    bot.new_race()
    clock.shift(7)
    expected = {
        ("database_up",): 1,
        ("untallied_wins",): 1,
        ("tally_lag_seconds",): 7,
        ("open_races",): 1,
        ("dailies_ready", "saratoga"): 1,
        ("dailies_ready", "bakers-dozen"): 0,
    }
    shown = figures(client.get("/metrics", headers=AS_MONITOR))
    assert {key: shown[key] for key in expected} == expected


@pytest.mark.parametrize("formatter", [JsonLines, TextLines])
@pytest.mark.parametrize(
    "text",
    [
        "token faceup_hunter2" + "x" * 36,
        "Authorization: Bearer hunter2-and-then-some",
        "Cookie: faceup_session=hunter2",
        "Cookie: faceup_session_0123abcd=hunter2",
        "rediss://cache?password=hunter2&db=1",
        "postgresql://ann:hunter2@db/faceup",
        "redis://:hunter2@cache/0",
        "key (hunter2+)",
    ],
)
def test_secrets_are_struck_from_messages_fields_and_tracebacks(formatter, text):
    try:
        raise ValueError(text)
    except ValueError:
        record = logging.LogRecord("app", logging.ERROR, "", 0, "%s", (text,), sys.exc_info())
    record.fields = {"detail": text}
    line = formatter(["(hunter2+)", ""]).format(record)
    assert ("hunter2" in line, line.count("[redacted]")) == (False, 3)


@pytest.mark.parametrize("formatter", [JsonLines, TextLines])
def test_typed_text_cannot_start_a_line_or_steer_a_terminal(formatter):
    record = logging.LogRecord("app", logging.INFO, "", 0, "a\nb\r\x1b[2J\u2028\ud800", (), None)
    assert formatter().format(record).isprintable()


def test_a_real_server_counts_and_logs_its_traffic_with_no_secret():
    install = stocked_install(FACEUP_METRICS_TOKEN=TOKEN, FACEUP_LOG_LEVEL="info")
    with Serving(install) as server, httpx.Client(base_url=server.url, timeout=30) as browser:

        def scrape():
            return figures(browser.get("/metrics", headers=AS_MONITOR))

        bot = Caller(server.url)
        token = bot.player["token"]
        attempt = bot.move(bot.start(seed="1"), "draw")
        bot.bad_move(attempt, "KS-F")
        csrf = browser.get("/").cookies["faceup_csrf"]
        browser.post("/api/v1/guests", headers={"X-CSRFToken": csrf})
        browser.get(f"/nowhere/{token}?token={token}")
        browser.request("PROPFIND", "/nowhere")
        with bot.socket(f"/attempts/{attempt['id']}?token={token}") as socket:
            socket.receive()
            shown = scrape()
        assert eventually(lambda: scrape()["open_sockets",] == 0)
        assert server.stop() == 0

    moves = "/api/v1/attempts/<id:id>/moves"
    assert shown["open_sockets",] == 1
    assert shown["attempt_changes_total", "practice", "playing"] == 1
    assert shown["http_requests_total", "POST", moves, "200"] == 1
    assert shown["http_requests_total", "POST", moves, "422"] == 1
    assert shown["http_request_seconds_count", moves] == 2
    secrets = [token, TOKEN, *browser.cookies.values(), attempt["id"], "PROPFIND"]
    assert [each for each in secrets if each in f"{server.output} {shown}"] == []
    lines = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    assert len(lines) == server.output.count("\n") - 2, "all but the greeting is JSON"
    assert [line["status"] for line in lines if line.get("route") == moves] == [200, 422]


@pytest.mark.slow
@pytest.mark.real_stack
def test_probes_report_an_outage_and_every_metric_is_documented():
    require(not missing_servers(), "PostgreSQL or Redis")
    postgres, redis = servers = stack.Postgres().start(), stack.Redis().start()
    install = new_install(FACEUP_METRICS_TOKEN=TOKEN, **stack.new_storage(servers))
    migrated.copy_to_postgres(install["DATABASE_URL"])
    with Serving(install, "--web-only") as server:
        # As a monitor calls: by an address that players never use.
        monitor = httpx.Client(base_url=server.url, headers={"Host": "web-1:8000"}, timeout=30)

        def state():
            parts = monitor.get("/readyz").json()["error"]["parts"]
            shown = figures(monitor.get("/metrics", headers=AS_MONITOR))
            assert parts["redis"] == shown["redis_up",]
            assert parts["database"] == shown["database_up",]
            return monitor.get("/healthz").status_code, parts["redis"], parts["database"]

        assert state() == (200, True, True)
        exposed = text_string_to_metric_families(monitor.get("/metrics", headers=AS_MONITOR).text)
        names = [family.name for family in exposed if family.name.startswith("faceup_")]
        redis.stop()
        assert state() == (200, False, True)
        postgres.stop()
        assert state() == (503, False, False)
        assert server.stop() == 0
    manual = (ROOT / "docs/hosts/hosting.md").read_text()
    assert [name for name in names if f"`{name}" not in manual] == []
