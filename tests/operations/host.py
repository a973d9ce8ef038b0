"""What a host does at a shell: runs commands and servers, and looks at what is left."""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path

import psycopg

from tests.support import stack
from tests.support.site import Site
from tests.support.tools import ROOT, eventually, missing_servers, require, script


def new_install(database="sqlite", **settings):
    """An environment with empty storage and no Redis."""
    storage = {"FACEUP_DATA_DIR": str(stack.scratch_folder())}
    if database == "postgresql":
        require(not missing_servers(), "PostgreSQL or Redis")
        storage["DATABASE_URL"] = stack.shared_servers()[0].new_database()
    return Site(storage, **settings).environment


def migrated_install(database="sqlite"):
    """A copy of one that was migrated once, which is much quicker than migrating again."""
    original, install = _migrated(database), new_install(database)
    if database == "sqlite":
        shutil.copytree(original["FACEUP_DATA_DIR"], install["FACEUP_DATA_DIR"], dirs_exist_ok=True)
        return install
    template, name = (each["DATABASE_URL"].rpartition("/")[2] for each in (original, install))
    with psycopg.connect(stack.shared_servers()[0].url(), autocommit=True) as server:
        server.execute(f"DROP DATABASE {name}")
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return install


@cache
def _migrated(database):
    install = new_install(database)
    Site(install).create_tables()
    manage(install, "migrate")
    return install


def stocked_install(**settings):
    """On SQLite, with its deals ready, so that serving it starts no search."""
    site = Site({"FACEUP_DATA_DIR": str(stack.scratch_folder())}, **settings)
    site.stock_up()
    return site.environment


def run(environment, program, *arguments, **options):
    command = [script(program), *map(str, arguments)]
    options = {"text": True, "cwd": ROOT, **options}
    return subprocess.run(command, env=environment, capture_output=True, timeout=120, **options)


def manage(environment, *arguments, **options):
    done = run(environment, "faceup", "manage", *arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


# Django suggests HSTS for subdomains, and preloading. Only a domain's owner can decide on those.
HSTS_ADVICE = {"security.W005", "security.W021"}


def deployment_warnings(environment):
    done = run(environment, "faceup", "manage", "check", "--deploy")
    assert done.returncode == 0, done.stderr
    assert "(0 silenced)" in done.stdout + done.stderr
    return set(re.findall(r"\((\w+\.\w\d{3})\)", done.stderr))


def complaint(environment, *command):
    """The one line that a refused command prints."""
    done = run(environment, *command)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


def inside(environment, expression, **names):
    """Evaluates it in that install, with these names and those of tests.operations.contents."""
    code = "import json; from tests.operations.contents import *; "
    code += f"globals().update(json.loads({json.dumps(names, default=str)!r})); "
    code += f"print(json.dumps({expression}))"
    environment = {**environment, "FACEUP_ALLOWED_HOSTS": "testserver"}
    return json.loads(manage(environment, "shell", "-v0", "-c", code))


class Process:
    """In a session of its own, by which all that it starts can be found."""

    def __init__(self, command, environment, **options):
        self.log = stack.scratch_folder() / "output.log"
        with self.log.open("w") as log:
            self.popen = subprocess.Popen(
                command,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.popen.kill()
        self.popen.wait()
        for pid in self.family():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    @property
    def output(self):
        return self.log.read_text()

    def wait_until(self, probe, seconds=90):
        def while_alive():
            assert self.popen.poll() is None, self.output
            return probe()

        return eventually(while_alive, seconds)

    def family(self):
        """The command lines in its session, by process id."""
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if os.getsid(int(folder.name)) == self.popen.pid:
                    found[int(folder.name)] = (folder / "cmdline").read_text()
        return found

    def stop(self):
        self.popen.terminate()
        return self.popen.wait(90)


class Serving(Process):
    def __init__(self, environment, *flags, **options):
        command = [script("faceup"), "serve", "--port", "0", *flags]
        super().__init__(command, environment, **options)

    def __enter__(self):
        try:
            banner = self.wait_until(lambda: re.search(r"is at http://\S*:(\d+)/", self.output))
        except BaseException:
            self.__exit__()
            raise
        self.port = int(banner[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self
