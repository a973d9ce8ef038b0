"""What a server asks of its machine: open files, a plain file system and room on it."""

import os
import resource
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import httpx
import pytest

from tests.operations.host import Serving, manage, new_install, stocked_install
from tests.support.callers import Caller
from tests.support.site import assert_no_errors
from tests.support.tools import eventually

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")]

AS_ON_EXFAT = """
import errno, os

def refuse(*_, **__):
    raise OSError(errno.EPERM, "Operation not permitted")

os.link = os.symlink = os.chmod = os.fchmod = os.chown = os.utime = os.setxattr = refuse
"""


def test_a_first_start_needs_no_links_or_modes_and_writes_only_in_its_folder(tmp_path):
    elsewhere, file = tmp_path / "elsewhere", tmp_path / "site.zip"
    elsewhere.mkdir()
    (tmp_path / "sitecustomize.py").write_text(AS_ON_EXFAT)
    paths = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")]).rstrip(os.pathsep)
    install = new_install(PYTHONPATH=paths)
    with Serving(install, cwd=elsewhere) as server:
        bot = Caller(server.url)
        assert bot.move(bot.start(seed="1"), "draw")["version"] == 1
        [version] = Path(install["FACEUP_DATA_DIR"], "static").iterdir()
        styles = httpx.get(f"{server.url}/static/{version.name}/css/base.css")
        assert styles.headers["Content-Encoding"] == "gzip"
        server.wait_until(Path(install["FACEUP_DATA_DIR"], "pulse").exists)  # the schedule runs
        assert server.stop() == 0
        assert_no_errors(server.output)
    assert list(elsewhere.iterdir()) == []
    manage(install, "backup", file)
    assert "Players: 1." in manage(new_install(PYTHONPATH=paths), "restore", file)


def test_the_limit_on_open_files_is_raised_and_reaching_it_is_logged():
    def limit_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (100, 300))

    with Serving(stocked_install(), preexec_fn=limit_files) as server:
        with ExitStack() as crowd:

            def connect(count):
                for _ in range(count):
                    crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))

            connect(150)
            assert httpx.get(f"{server.url}/healthz", timeout=30).status_code == 200
            assert "open files" not in server.output
            connect(200)
            server.wait_until(lambda: "its limit of 300 open files" in server.output, 30)
        server.wait_until(lambda: len(os.listdir(f"/proc/{server.popen.pid}/fd")) < 100)  # noqa: PTH208
        assert httpx.get(f"{server.url}/healthz", timeout=30).status_code == 200


def test_both_probes_fail_while_no_file_can_grow_and_recover_by_themselves():
    install = stocked_install()
    database = Path(install["FACEUP_DATA_DIR"], "faceup.sqlite3")
    with Serving(install) as server, closing(sqlite3.connect(database)) as reader:

        def allow(size):
            resource.prlimit(
                server.popen.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY)
            )

        def probes():
            return [httpx.get(f"{server.url}/{each}z", timeout=30) for each in ("health", "ready")]

        # While it reads, the write-ahead log is kept and can only grow.
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games_deal").fetchall()
        bot = Caller(server.url)
        attempt = bot.start(seed="1")
        assert [reply.status_code for reply in probes()] == [200, 200]
        allow(Path(f"{database}-wal").stat().st_size)
        assert bot.bad_move(attempt, "draw")["code"] == "unavailable"
        assert bot.get(f"/attempts/{attempt['id']}")["version"] == 0
        eventually(lambda: probes()[0].status_code == 503)
        health, readiness = (reply.json()["error"]["message"] for reply in probes())
        assert ("disk may be full" in health, readiness) == (True, "Not ready: writes.")
        allow(resource.RLIM_INFINITY)
        eventually(lambda: all(reply.is_success for reply in probes()))
        assert bot.move(attempt, "draw")["version"] == 1
