"""docker-compose.yml with no Docker: each service's own command and environment, as processes.

Loopback addresses stand in for the container network, and this machine's programs for the images.
"""

import json
import os
import re
import shutil
import socketserver
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from graphlib import TopologicalSorter
from pathlib import Path

from tests.operations.host import Process
from tests.support.stack import scratch_folder
from tests.support.tools import ROOT, free_port, missing_servers, postgres_program, require

SECRETS = {"FACEUP_SECRET_KEY": "abcdefghij" * 6, "POSTGRES_PASSWORD": "p@ss/w:rd%with+marks"}
REPLICAS = ("127.0.0.1", "127.0.0.2")


def resolve(**settings):
    """`docker-compose config`, after a host has filled in a copy of .env.example."""
    program, folder = require(shutil.which("docker-compose"), "docker-compose"), scratch_folder()
    shutil.copy(ROOT / "docker-compose.yml", folder)
    lines = [f"{name}={value}\n" for name, value in settings.items()]
    (folder / ".env").write_text((ROOT / ".env.example").read_text() + "".join(lines))
    return subprocess.run(
        [program, "config", "--format", "json"],
        cwd=folder,
        env={"HOME": str(folder)},
        capture_output=True,
        text=True,
        timeout=60,
    )


class _Names(socketserver.BaseRequestHandler):
    """Docker's DNS, which answers a service's name with the address of each replica."""

    def handle(self):
        query, channel = self.request
        question = query[12 : query.index(0, 12) + 5]
        kind = "A" if question[-4:-2] == b"\0\1" else "other"
        self.server.record_types_asked.add(kind)
        is_web = question.startswith(b"\x03web") and kind == "A"
        records = [
            bytes.fromhex("c00c 0001 0001 00000001 0004") + bytes(map(int, address.split(".")))
            for address in (REPLICAS if is_web else ())
        ]
        header = query[:2] + bytes.fromhex(f"8180 0001 {len(records):04x} 0000 0000")
        channel.sendto(header + question + b"".join(records), self.client_address)


class Deployment(ExitStack):
    def __init__(self, **settings):
        super().__init__()
        require(sys.platform == "linux", "Linux")
        require(not missing_servers(), "PostgreSQL or Redis")
        for program in ("caddy", "wget"):
            require(shutil.which(program), program)
        self.ports = {usual: str(free_port()) for usual in ("80", "2019", "5432", "6379", "8000")}
        self.url = f"https://localhost:{free_port()}"
        resolved = resolve(**SECRETS, FACEUP_SITE_URL=self.url, **settings)
        self.services = json.loads(resolved.stdout)["services"]
        self.containers = {}

    def up(self):
        needs = {name: service.get("depends_on", {}) for name, service in self.services.items()}
        for name in TopologicalSorter(needs).static_order():
            for needed, terms in needs[name].items():
                self.wait_for(needed, terms["condition"])
            addresses = REPLICAS if name == "web" else REPLICAS[:1]
            self.containers[name] = [self._start(name, address) for address in addresses]
        for name in self.services.keys() - {"migrate"}:
            self.wait_for(name, "service_healthy")

    def restart(self, name, index):
        self.containers[name][index] = self._start(name, self.containers[name][index].address)
        self.wait_for(name, "service_healthy")

    def wait_for(self, name, condition):
        for container in self.containers[name]:
            if condition == "service_completed_successfully":
                assert container.popen.wait(120) == 0, container.output
            else:
                container.wait_until(lambda each=container: self.is_healthy(name, each), 180)

    def is_healthy(self, name, container):
        kind, *words = self.services[name]["healthcheck"]["test"]
        command = ["sh", "-c", words[0].replace("$$", "$")] if kind == "CMD-SHELL" else words
        command = [self._local(word.replace("127.0.0.1", container.address)) for word in command]
        done = subprocess.run(command, env=container.environment, capture_output=True, timeout=60)
        if done.returncode != 0:
            time.sleep(0.5)  # or a caller that polls would take a core from the starting service
        return done.returncode == 0

    @property
    def authority(self):
        """The root certificate that Caddy makes for a name such as localhost."""
        home = self.containers["proxy"][0].environment["HOME"]
        return f"{home}/.local/share/caddy/pki/authorities/local/root.crt"

    def _local(self, text):
        text = re.sub(r"\b(postgres|redis)(?=:\d)", "127.0.0.1", text)
        text = re.sub(r"\b(2019|5432|6379|8000)\b", lambda usual: self.ports[usual[0]], text)
        return text.replace("172.16.0.0/12", "127.0.0.0/8")

    def _start(self, name, address):
        service, home = self.services[name], scratch_folder()
        folders = [Path(sys.executable).parent, Path(postgres_program("initdb")).parent]
        environment = {
            "PATH": os.pathsep.join([*map(str, folders), os.environ["PATH"]]),
            "HOME": str(home),
            **{key: self._local(value) for key, value in service.get("environment", {}).items()},
        }
        command = [self._local(word) for word in service["command"] or []]
        options = {"cwd": home}
        match name:
            case "postgres":
                options |= self._initialise_database(home, environment)
            case "redis":
                command += ["--bind", address]
            case "proxy":
                command = ["caddy", "run", "--config", self._caddyfile(home)]
            case _:
                environment |= {"FACEUP_DATA_DIR": str(home), "PYTHONPATH": str(ROOT)}
                command = [word.replace("0.0.0.0", address) for word in command]
        container = self.enter_context(Process(command, environment, **options))
        container.environment, container.address = environment, address
        return container

    def _initialise_database(self, home, environment):
        """What the image does on its first run."""
        environment |= {"PGDATA": str(home / "data"), "PGPORT": self.ports["5432"]}
        (home / "password").write_text(environment["POSTGRES_PASSWORD"])
        as_user = {"user": "nobody"} if os.geteuid() == 0 else {}
        if as_user:
            shutil.chown(home, **as_user)
        options = {
            "env": environment,
            "cwd": home,
            "check": True,
            "capture_output": True,
            **as_user,
        }
        owner = ["-U", environment["POSTGRES_USER"], "--pwfile=password", "-A", "scram-sha-256"]
        subprocess.run(["initdb", *owner, "-E", "UTF8", "--no-locale", "-N"], **options)
        create = f"CREATE DATABASE {environment['POSTGRES_DB']}"
        subprocess.run(["postgres", "--single", "postgres"], input=create.encode(), **options)
        with (home / "data/postgresql.conf").open("a") as settings:
            settings.write("unix_socket_directories = ''\n")
        return as_user

    def _caddyfile(self, home):
        names = self.enter_context(socketserver.UDPServer(("127.0.0.1", 0), _Names))
        self.record_types_asked = names.record_types_asked = set()
        threading.Thread(target=names.serve_forever, daemon=True).start()
        self.callback(names.shutdown)
        additions = {
            "skip_install_trust": [
                "default_bind 127.0.0.1",
                f"admin 127.0.0.1:{self.ports['2019']}",
                f"http_port {self.ports['80']}",
            ],
            "refresh 5s": [f"resolvers 127.0.0.1:{names.server_address[1]}"],
        }
        text = self._local((ROOT / "Caddyfile").read_text())
        for line, more in additions.items():
            assert line in text
            text = text.replace(line, "\n".join([line, *more]))
        (home / "Caddyfile").write_text(text)
        return home / "Caddyfile"
