"""Throw-away PostgreSQL and Redis servers, on free loopback ports."""

import atexit
import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import psycopg
import redis

from tests.support.tools import eventually, free_port, postgres_program

IS_REAL = os.environ.get("FACEUP_TEST_STACK") == "real"


def scratch_folder():
    folder = Path(tempfile.mkdtemp(prefix="faceup-test-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


class Server:
    process = None
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = scratch_folder()
        self.numbers = itertools.count()
        atexit.register(self.stop)

    def launch(self, command, **options):
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=log, stderr=log, cwd=self.folder, **options
            )
        eventually(self.answers)
        return self

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(self.stop_signal)
            try:
                self.process.wait(15)
            except subprocess.TimeoutExpired:
                # PgBouncer waits for its last client, however long that takes.
                self.process.kill()
                self.process.wait()


class Postgres(Server):
    stop_signal = signal.SIGINT
    is_durable = "PYTEST_VERSION" not in os.environ

    def __init__(self):
        super().__init__()
        # PostgreSQL refuses to run as root.
        self.as_user = {"user": "nobody"} if os.geteuid() == 0 else {}
        if self.as_user:
            shutil.chown(self.folder, **self.as_user)
        options = ["-D", "data", "-U", "faceup", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        command = [postgres_program("initdb"), *options]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True, **self.as_user)

    def start(self):
        options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-N", "200"]
        # Only a crash of the whole machine needs fsync, and the benchmarks, which time it.
        options += [] if self.is_durable else ["-F"]
        return self.launch([postgres_program("postgres"), *options], **self.as_user)

    def crash(self):
        """With no checkpoint, so that the next start must recover from the write-ahead log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def url(self, name="postgres"):
        return f"postgresql://faceup@127.0.0.1:{self.port}/{name}"

    def answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        name = f"faceup_{next(self.numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Server):
    def start(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        return self.launch(["redis-server", *options, "--databases", "256"])

    def answers(self):
        try:
            with redis.Redis("127.0.0.1", self.port, retry=None) as client:
                return client.ping()
        except redis.ConnectionError:
            return False

    def new_database(self):
        return f"redis://127.0.0.1:{self.port}/{next(self.numbers)}"


@cache
def shared_servers():
    return Postgres().start(), Redis().start()


def new_storage(servers=None):
    """The environment for one more empty install, on the stack under test."""
    environment = {"FACEUP_DATA_DIR": str(scratch_folder())}
    if servers or IS_REAL:
        postgres, redis_server = servers or shared_servers()
        environment["DATABASE_URL"] = postgres.new_database()
        environment["REDIS_URL"] = redis_server.new_database()
    return environment
