"""A whole install as real processes: `faceup serve`, and on Redis a separate worker and beat."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import httpx

from common.messaging.tasks import QUEUES
from tests.support import migrated, stack
from tests.support.tools import ROOT, eventually, free_port, script

_FAILURE = re.compile(r'Traceback|"level": "(error|critical)"|^\S+Z (ERROR|CRITICAL) ')


class Site:
    def __init__(self, storage=None, *, is_new=False, **settings):
        """It starts with its deals ready, unless it is new and has to make them itself."""
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "FACEUP_RATE_LIMITS": "off",
            "FACEUP_PAR_SECONDS": "0.3",
            "FACEUP_SOLVER_IDLE_SECONDS": "86400",
            "FACEUP_PAST_WEEK": "off",
            "FACEUP_HUMAN_MIN_SECONDS": "0",
            "FACEUP_FAIR_PLAY": "off",
            **(storage or stack.new_storage()),
            **settings,
        }
        self.is_embedded = not self.environment["REDIS_URL"]
        self.log = Path(self.environment["FACEUP_DATA_DIR"]) / "output.log"
        self.sqlite_file = self.log.with_name("faceup.sqlite3")
        self.processes, self.workers = [], {}
        self.needs_stock, self.stage = not is_new, None
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        if self.needs_stock:
            self.stock_up()
            self.needs_stock = False
        self.started_at = time.monotonic()
        self.web = self.start_web()
        if not self.is_embedded:
            for queue in QUEUES:
                self.start_worker(queue)
            self.start_beat()

    def stock_up(self):
        is_special = any(map(self.environment.get, ["DATABASE_URL", "FACEUP_TEST_CLOCK_SHIFT"]))
        if is_special or self.sqlite_file.exists():
            self.create_tables()
            self.call("stock_up")
        else:
            shutil.copy(_stocked_database(), self.sqlite_file)

    def create_tables(self):
        """For a test that needs the tables, and is not about how they are made."""
        if url := self.environment["DATABASE_URL"]:
            migrated.copy_to_postgres(url)
        elif not self.sqlite_file.exists():
            migrated.copy_to_sqlite(self.sqlite_file)

    def kill(self):
        self._close_stage()
        for process in self.processes:
            process.kill()
            process.wait()

    def set_clock(self, moment):
        """For the processes that start from now on. Their days turn by UTC."""
        self._close_stage()
        self.environment["FACEUP_DAY_ZONE"] = "UTC"
        paths = [str(ROOT / "tests/support/shifted"), *filter(None, [os.environ.get("PYTHONPATH")])]
        self.environment["PYTHONPATH"] = os.pathsep.join(paths)
        self.environment["FACEUP_TEST_CLOCK_SHIFT"] = str(moment.timestamp() - time.time())

    def spawn(self, *command):
        with self.log.open("a") as log:
            process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        self.processes.append(process)
        return process

    def start_web(self, port=None):
        port = port or self.port
        flags = [] if self.is_embedded else ["--web-only"]
        process = self.spawn(script("faceup"), "serve", "--port", str(port), *flags)

        def is_up():
            assert process.poll() is None, self.log.read_text()
            try:
                return client.get("/healthz").is_success
            except httpx.TransportError:
                return False

        # A new client for each look would take much of a core from a server that is starting.
        with httpx.Client(base_url=f"http://127.0.0.1:{port}") as client:
            eventually(is_up, 60)
        return process

    def start_worker(self, queue):
        options = ["-Q", queue, "--pool", "solo", "--without-mingle"]
        self.workers[queue] = self.spawn(script("celery"), "-A", "config", "worker", *options)

    def start_beat(self):
        return self.spawn(script("celery"), "-A", "config", "beat")

    def manage(self, *arguments):
        command = [sys.executable, ROOT / "manage.py", *arguments]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def call(self, function, *arguments):
        """Runs a function of tests.support.scenes inside this install."""
        self.stage = self.stage or subprocess.Popen(
            [sys.executable, "-m", "tests.support.stage"],
            env=self.environment,
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        print(json.dumps([function, arguments]), file=self.stage.stdin, flush=True)
        reply = json.loads(self.stage.stdout.readline())
        assert "failure" not in reply, reply["failure"]
        return reply["value"]

    def _close_stage(self):
        if self.stage:
            self.stage.kill()
            self.stage.communicate()
            self.stage = None

    def assert_no_errors(self):
        assert_no_errors(self.log.read_text())


@cache
def _stocked_database():
    site = Site({"FACEUP_DATA_DIR": str(stack.scratch_folder())})
    site.create_tables()
    site.call("stock_up")
    site.kill()
    return site.sqlite_file


def assert_no_errors(log):
    assert not any(map(_FAILURE.search, log.splitlines())), log
