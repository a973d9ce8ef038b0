"""One REDIS_URL serves the cache, the news and Celery alike. The server is real, and behind TLS."""

import re
from contextlib import ExitStack
from urllib.parse import quote

import httpx
import pytest

from common.messaging.tasks import QUEUES
from tests.operations.host import Process, Serving, complaint, inside, stocked_install
from tests.operations.servers import RedisBehindTls
from tests.support.callers import Caller
from tests.support.deals import winning_line
from tests.support.site import assert_no_errors
from tests.support.tools import eventually, script

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server():
    with RedisBehindTls() as running:
        yield running


def install_on(server, options, host="localhost", password=RedisBehindTls.PASSWORD):
    login = f":{quote(password, safe=';')}"
    query = options.format(trusting=f"ssl_ca_certs={server.certificate}")
    return stocked_install(REDIS_URL=f"rediss://{login}@{host}:{server.port}?{query}")


@pytest.mark.parametrize(
    ("host", "options", "connects"),
    [
        ("localhost", "{trusting}", True),
        ("localhost", "", False),
        ("127.0.0.1", "{trusting}", False),
        ("127.0.0.1", "{trusting}&ssl_check_hostname=no", True),
        ("127.0.0.1", "ssl_cert_reqs=CERT_NONE", True),
    ],
)
def test_every_client_checks_the_certificate_alike(server, host, options, connects):
    answers = inside(install_on(server, options, host), "redis_clients_that_connect()")
    assert answers == dict.fromkeys(["cache", "news", "celery"], connects)


def test_a_start_that_redis_would_always_refuse_is_explained(server):
    def refusal(*given, **more):
        return complaint(install_on(server, *given, **more), "faceup", "serve", "--port", "0")

    assert "certificate is not trusted: self" in refusal("")
    assert "Redis refuses REDIS_URL" in refusal("{trusting}", password="wrong")
    assert "DB index" in refusal("{trusting}&db=99")


def test_a_whole_site_runs_on_a_url_with_options_and_writes_only_in_its_folder(server, tmp_path):
    install = install_on(
        server,
        "{trusting}&ssl_cert_reqs=CERT_REQUIRED&db=3&socket_timeout=3&socket_connect_timeout=5"
        "&health_check_interval=10&retry_on_timeout=true&socket_keepalive=1&client_name=faceup",
    )
    celery = [script("celery"), "-A", "config"]
    worker = ["worker", "-Q", ",".join(QUEUES), "--pool", "solo", "--without-mingle"]
    with ExitStack() as running:
        others = [
            running.enter_context(Process([*celery, *words], install, cwd=tmp_path))
            for words in (worker, ["beat"])
        ]
        web = running.enter_context(Serving(install, "--web-only", cwd=tmp_path))
        ann, ben = Caller(web.url), Caller(web.url)
        attempt = ann.start(daily="today")
        ann.move(attempt, *winning_line("saratoga", attempt["board"]))
        assert eventually(lambda: ann.get("/leaderboards/saratoga/today?league=bots")["me"])
        race = ann.new_race()
        with ann.socket(f"/races/{race['id']}") as socket:
            ben.race(race, "join")
            socket.until(lambda frame: len(frame.get("race", {}).get("racers", ())) == 2)
        # Before the first probe, which would start these clocks itself.
        assert eventually(lambda: inside(install, "queues_heard_from()") == list(QUEUES))
        assert httpx.get(f"{web.url}/readyz").json()["status"] == "ok"
        for process in (web, *others):
            assert process.stop() == 0
            assert_no_errors(process.output)
            assert not re.search(r'"warning", "logger": "(?!py.warnings)', process.output)
    with server.client() as client:
        assert list(client.info("keyspace")) == ["db3"]
    assert list(tmp_path.iterdir()) == []
