import json
import os
import re
import signal
from ipaddress import ip_network
from pathlib import Path

import httpx
import pytest

from accounts.limits import DOWNLOADS
from common.messaging.tasks import QUEUES
from tests.operations.compose import REPLICAS, SECRETS, Deployment, resolve
from tests.operations.host import HSTS_ADVICE, deployment_warnings, manage, run
from tests.support.callers import Caller, ready_race
from tests.support.site import assert_no_errors
from tests.support.tools import ROOT, eventually

pytestmark = pytest.mark.slow
METRICS_TOKEN = "for-the-monitor-only"
OURS = ("web", "beat", *QUEUES)


@pytest.mark.parametrize("missing", SECRETS)
def test_compose_refuses_to_start_without_each_secret(missing):
    refused = resolve(**{**SECRETS, missing: ""})
    assert refused.returncode != 0
    assert f"{missing} is missing a value: set it in .env" in refused.stderr


def test_the_file_is_valid_and_exposes_only_the_proxy():
    resolved = resolve(**SECRETS)
    assert (resolved.returncode, resolved.stderr) == (0, "")
    services = json.loads(resolved.stdout)["services"]

    def having(key):
        return {name for name, service in services.items() if key in service}

    assert having("ports") == {"proxy"}
    assert having("healthcheck") == services.keys() - {"migrate"}
    assert having("build") == {*OURS, "migrate"}
    assert having("container_name") == having("user") == set()
    assert services["postgres"]["volumes"][0]["type"] == "volume"


def test_the_network_has_ipv6_unless_it_is_turned_off():
    def network(**settings):
        return json.loads(resolve(**SECRETS, **settings).stdout)["networks"]["default"]

    assert network()["enable_ipv6"] is True
    assert ip_network(network()["ipam"]["config"][0]["subnet"]).subnet_of(ip_network("fd00::/8"))
    assert not network(ENABLE_IPV6="false").get("enable_ipv6")


def test_the_image_drops_root_takes_no_secret_and_can_dump_its_database():
    dockerfile = (ROOT / "Dockerfile").read_text()
    assert re.findall(r"^USER (.*)", dockerfile, re.M) == ["faceup"]
    assert {"**/.env", "data", "**/*.zip"} <= set((ROOT / ".dockerignore").read_text().split())
    server = re.search(r"image: postgres:(\d+)", (ROOT / "docker-compose.yml").read_text())[1]
    assert f"postgresql-client-{server}" in dockerfile


@pytest.fixture(scope="module")
def deployment():
    settings = {
        "FACEUP_METRICS_TOKEN": METRICS_TOKEN,
        # So that the solvers have little to do.
        "FACEUP_DAY_ZONE": os.environ["FACEUP_DAY_ZONE"],
        "FACEUP_GAMES": "saratoga",
        "FACEUP_PAR_SECONDS": "0.3",
        "FACEUP_PAST_WEEK": "off",
    }
    with Deployment(**settings) as running, pytest.MonkeyPatch.context() as patch:
        running.up()
        eventually(Path(running.authority).exists)
        patch.setenv("SSL_CERT_FILE", running.authority)
        yield running
        assert_all_stop_cleanly(running)


def assert_all_stop_cleanly(deployment):
    bot = Caller(deployment.url)
    bot.move(bot.start(seed="1"), "draw")
    containers = [container for name in OURS for container in deployment.containers[name]]
    for container in containers:
        container.popen.terminate()
    for container in containers:
        assert (container.popen.wait(90), container.family()) == (0, {}), container.output
        assert_clean_log(container.output, bot.player["token"])
    everything = "".join(each.output for group in deployment.containers.values() for each in group)
    assert [each for each in (*SECRETS.values(), bot.player["token"]) if each in everything] == []


def assert_clean_log(log, token):
    assert_no_errors(log)
    plain = ("FaceUp is at", "Its data is", "worker: Warm shutdown")
    for line in filter(None, log.splitlines()):
        assert line.startswith(plain) or json.loads(line)["level"]
    assert [each for each in (*SECRETS.values(), token) if each in log] == []


def test_the_site_is_ready_behind_tls(deployment):
    assert eventually(lambda: httpx.get(f"{deployment.url}/readyz", timeout=30).is_success, 120)
    plain = httpx.get(f"http://localhost:{deployment.ports['80']}/race")
    assert plain.headers["Location"].startswith("https://localhost")
    web = deployment.containers["web"][0].environment
    assert deployment_warnings(web) == HSTS_ADVICE


def test_the_reference_bot_wins_and_each_worker_does_its_part(deployment):
    player = Caller(deployment.url)
    environment = {**os.environ, "FACEUP_TOKEN": player.player["token"]}
    done = run(environment, "faceup", "bot", "--url", deployment.url, "daily", "--game", "saratoga")
    assert done.returncode == 0, done.stderr
    assert eventually(lambda: player.get("/leaderboards/saratoga/today?league=bots")["me"])
    assert player.hint(player.start(seed="1"))["verdict"] == "winnable"
    assert eventually(lambda: player.get("/dailies/saratoga/today")["par"], 180)


def test_a_race_reaches_sockets_on_either_replica(deployment):
    ann, ben = Caller(deployment.url), Caller(deployment.url)
    race = ready_race(ann, ben)
    with ben.socket(f"/races/{race['id']}") as socket:
        socket.until(lambda frame: frame.get("race", {}).get("status") == "running")
        attempt = ann.race_attempt(race)
        for _ in range(8):
            attempt = ann.move(attempt, "draw")
        seen = socket.until(
            lambda frame: "race" in frame and frame["race"]["racers"][0]["moves"] == 8
        )
    assert seen["race"]["url"] == f"{deployment.url}/race/{race['id']}"


def test_replicas_share_the_callers_and_one_sign_in_and_metrics_stay_inside(deployment):
    with httpx.Client(base_url=deployment.url, timeout=30) as browser:
        csrf = browser.get("/").cookies["faceup_csrf"]
        browser.headers.update({"X-CSRFToken": csrf, "Origin": deployment.url})
        guest = browser.post("/api/v1/guests").json()["id"]
        assert {browser.get("/api/v1/me").json()["id"] for _ in range(30)} == {guest}
        as_monitor = {"Authorization": f"Bearer {METRICS_TOKEN}"}
        assert browser.get("/metrics", headers=as_monitor).status_code == 404
    for address in REPLICAS:
        inner = httpx.get(
            f"http://{address}:{deployment.ports['8000']}/metrics", headers=as_monitor
        )
        assert 'route="/api/v1/me"' in inner.text


def test_the_proxy_discards_a_forged_address(deployment):
    headers = Caller(deployment.url).headers
    with httpx.Client(base_url=deployment.url, headers=headers, timeout=30) as client:

        def download(number):
            forged = {"X-Forwarded-For": f"2001:db8:{number}::1"}
            return client.get("/api/v1/me/export", headers=forged)

        # Twice the limit, in case a new window begins meanwhile.
        assert any(download(n).status_code == 429 for n in range(2 * DOWNLOADS.count + 1))


def test_the_proxy_asks_for_no_address_that_web_does_not_listen_on(deployment):
    assert httpx.get(f"{deployment.url}/healthz").is_success
    assert deployment.record_types_asked == {"A"}


def test_a_worker_that_has_taken_no_task_for_long_is_unhealthy(deployment):
    worker = deployment.containers["tally"][0]
    worker.popen.send_signal(signal.SIGSTOP)
    try:
        os.utime(Path(worker.environment["FACEUP_DATA_DIR"], "pulse"), (0, 0))
        assert not deployment.is_healthy("tally", worker)
    finally:
        worker.popen.send_signal(signal.SIGCONT)
    assert eventually(lambda: deployment.is_healthy("tally", worker))


def test_play_goes_on_while_a_replica_stops(deployment):
    bot = Caller(deployment.url)
    attempt, leaving = bot.start(seed="1"), deployment.containers["web"][1]
    assert manage(leaving.environment, "backup", "-", text=False).startswith(b"PK")
    assert leaving.stop() == 0
    assert not deployment.is_healthy("web", leaving)
    for _ in range(10):
        attempt = bot.move(attempt, "draw")
    assert attempt["version"] == 10
    assert_clean_log(leaving.output, bot.player["token"])
    deployment.restart("web", 1)
