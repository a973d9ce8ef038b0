"""The walk-through of docs/hosts/hosting.md, under a real systemd."""

import os
import re
import shlex
import time

import pytest

from tests.operations.container import Container
from tests.support.site import assert_no_errors
from tests.support.tools import ROOT, eventually

pytestmark = pytest.mark.slow

AUTHORITY = "/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt"
HINT = """
from faceup_client import Client
with Client.sign_up("https://localhost", patience=180) as client:
    print(client.hint(client.start_practice("saratoga", seed=1)).verdict)
"""


def documented(words):
    """The first block of commands that has these words."""
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/hosts/hosting.md").read_text(), re.S)
    return next(block for block in blocks if words in block)


@pytest.fixture(scope="module")
def machine():
    with Container() as running:
        # So that the solver has little to do. systemd reads it after the host's own file.
        running.run(
            "mkdir /etc/systemd/system.conf.d; printf '[Manager]\\nDefaultEnvironment=%s' "
            "'FACEUP_GAMES=saratoga FACEUP_PAR_SECONDS=0.3 FACEUP_PAST_WEEK=off "
            f"FACEUP_DAY_ZONE={os.environ['FACEUP_DAY_ZONE']}' "
            "> /etc/systemd/system.conf.d/test.conf; systemctl daemon-reload"
        )
        running.run(documented("useradd").replace("domain=cards.example.org", "domain=localhost"))
        wait_until_ready(running)
        yield running


def wait_until_ready(machine):
    def is_ready():
        assert int(shown(machine, "NRestarts")) <= 1, machine.journal()
        time.sleep(0.3)  # each look starts several programs
        return machine.succeeds("curl -fsS 127.0.0.1:8000/readyz")

    eventually(is_ready, 180)


def shown(machine, name):
    return machine.run(f"systemctl show faceup --value --property {name}")


def test_systemd_finds_no_fault_and_little_exposure(machine):
    assert machine.run("systemd-analyze verify faceup.service 2>&1") == ""
    assert "Overall exposure" in machine.run("systemd-analyze security --threshold=15 faceup")
    assert machine.run("systemctl is-enabled faceup") == "enabled"


def test_the_server_is_confined_and_keeps_its_solver_compiled(machine):
    process = f"/proc/{shown(machine, 'MainPID')}"
    status = dict(re.findall(r"(\w+):\s+(\S+)", machine.run(f"cat {process}/status")))
    assert status["Uid"] == machine.run("id -u faceup") != "0"
    assert (int(status["CapBnd"], 16), status["NoNewPrivs"], status["Seccomp"]) == (0, "1", "2")
    modes = dict(re.findall(r"^\S+ (\S+) \S+ (r[ow])", machine.run(f"cat {process}/mounts"), re.M))
    assert [modes[path] for path in ("/", "/var/lib/faceup")] == ["ro", "rw"]
    assert re.search(r"open files +(\d+) +\1 ", machine.run(f"cat {process}/limits"))
    assert machine.run("stat -c %a /var/lib/faceup /etc/faceup.env").split() == ["700", "600"]
    assert machine.run("find /var/cache/faceup -name '*.nbi'")


def test_a_win_outlives_a_crash_a_stop_and_a_restore(machine):
    def through_tls(command):
        return machine.run(
            f"export SSL_CERT_FILE={AUTHORITY} CURL_CA_BUNDLE={AUTHORITY}; {command}"
        )

    def is_ranked():
        url = "https://localhost/api/v1/leaderboards/saratoga/all?league=bots"
        return '"rank":1' in through_tls(f"curl -fsS {url}").replace(" ", "")

    through_tls(
        "cp -r /var/cache/faceup /root/compiled; export NUMBA_CACHE_DIR=/root/compiled; "
        "faceup bot --url https://localhost --token-file /root/bot daily --game saratoga"
    )
    assert eventually(is_ranked)
    machine.run(documented("faceup-manage backup"))
    assert machine.run("faceup-manage shell -v0 -c 'print(\"$HOME ${HOME}\")'") == "$HOME ${HOME}"

    machine.run("systemctl kill --kill-who=main --signal=KILL faceup")
    assert eventually(lambda: shown(machine, "NRestarts") == "1")
    wait_until_ready(machine)
    assert through_tls(f"python -c {shlex.quote(HINT)}") == "winnable"

    assert machine.succeeds("pgrep -u faceup -f faceup_solver")
    machine.run("systemctl stop faceup")
    assert (shown(machine, "Result"), shown(machine, "ExecMainStatus")) == ("success", "0")
    assert not machine.succeeds("pgrep -u faceup")

    assert "Players: 1." in machine.run(documented("faceup-manage restore"))
    wait_until_ready(machine)
    assert is_ranked()
    assert_no_errors(machine.journal())
