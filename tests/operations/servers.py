"""Real programs that hosts put around FaceUp: a pooler, Redis behind TLS, a later pg_dump."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import psycopg
import redis

from tests.support import stack
from tests.support.tools import require


def later_postgresql_programs():
    """The folder of a pg_dump that is version 17 or later."""
    named = os.environ.get("FACEUP_TEST_LATER_POSTGRESQL", "")
    for folder in [named, *Path("/usr/lib/postgresql").glob("*/bin"), *os.get_exec_path()]:
        if program := shutil.which("pg_dump", path=folder):
            said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
            if int(re.search(r"\d+", said)[0]) >= 17:
                return str(folder)
    return None


class PgBouncer(stack.Server):
    stop_signal = signal.SIGQUIT

    def __init__(self, postgres, **settings):
        super().__init__()
        settings = {
            "listen_addr": "127.0.0.1",
            "listen_port": self.port,
            "unix_socket_dir": "",
            "auth_type": "any",
            **settings,
        }
        lines = [
            "[databases]",
            f"* = host=127.0.0.1 port={postgres.port} user=faceup",
            "[pgbouncer]",
            *(f"{name} = {value}" for name, value in settings.items()),
        ]
        (self.folder / "pgbouncer.ini").write_text("\n".join(lines))
        self.as_user = postgres.as_user
        if self.as_user:
            shutil.chown(self.folder, **self.as_user)

    def __enter__(self):
        program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
        return self.launch([require(program, "PgBouncer"), "pgbouncer.ini"], **self.as_user)

    def __exit__(self, *_):
        self.stop()

    def in_front_of(self, url):
        return re.sub(r":\d+/", f":{self.port}/", url)

    def answers(self):
        try:
            psycopg.connect(f"postgresql://faceup@127.0.0.1:{self.port}/postgres").close()
        except psycopg.OperationalError:
            return False
        return True


class RedisBehindTls(stack.Server):
    """Its certificate signs itself, and is for the name localhost."""

    PASSWORD = "p@ss;w/rd"

    def __enter__(self):
        self.certificate = self.folder / "redis.crt"
        subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
        files = ["-keyout", "redis.key", "-out", "redis.crt"]
        openssl = require(shutil.which("openssl"), "OpenSSL")
        command = [openssl, "req", "-x509", *subject, *key, *files]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        options = {
            "bind": "127.0.0.1",
            "port": "0",
            "tls-port": str(self.port),
            "tls-cert-file": "redis.crt",
            "tls-key-file": "redis.key",
            "tls-auth-clients": "no",
            "requirepass": self.PASSWORD,
            "save": "",
        }
        flags = [word for name, value in options.items() for word in (f"--{name}", value)]
        return self.launch([require(shutil.which("redis-server"), "Redis"), *flags])

    def __exit__(self, *_):
        self.stop()

    def client(self):
        tls = {"ssl": True, "ssl_ca_certs": str(self.certificate)}
        return redis.Redis("localhost", self.port, password=self.PASSWORD, retry=None, **tls)

    def answers(self):
        try:
            with self.client() as client:
                return client.ping()
        except redis.ConnectionError:
            return False
